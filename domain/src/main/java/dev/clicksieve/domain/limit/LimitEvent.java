package dev.clicksieve.domain.limit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeText;
import java.io.Serializable;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.UnaryOperator;

/**
 * The start of a ban, or the first click at which a budget has warned or blocked for one key, window and maximum.
 *
 * @param id is the same if the event is repeated, after a store has lost it
 * @param type {@code ban}, {@code budget-warning} or {@code budget}
 * @param key the banned value, or the budget's key: its one value, or a JSON array of several
 * @param time of the click
 * @param details {@code until} for a ban, and for a budget {@code max} and, unless it is for ever, {@code window}
 */
@Api
public record LimitEvent(
        String id, String type, String rule, String key, OffsetDateTime time, Map<String, String> details)
        implements Serializable {
    /** The event of a click that has started a ban, or is the first that a budget has blocked under its maximum. */
    public static LimitEvent of(Limit limit, LimitKey key, Demand demand, Instant clickTime, ZoneId zone) {
        OffsetDateTime time = OffsetDateTime.ofInstant(clickTime, zone);
        String rule = limit.name();
        if (limit.bans()) {
            String value = limit.banValueOf(key).orElseThrow();
            String until = TimeText.of(clickTime.plus(limit.ban().span()), zone);
            return new LimitEvent(idOf(rule, value, clickTime), "ban", rule, value, time, Map.of("until", until));
        }
        String id = idOf(rule, key.values(), key.window(), demand.maxText());
        Map<String, String> details = limit.isForEver()
                ? Map.of("max", demand.maxText())
                : Map.of("window", limit.windowing(zone).textOf(key.window()), "max", demand.maxText());
        return new LimitEvent(id, "budget", rule, FieldValues.keyText(key.values()), time, details);
    }

    /** The event of a click that has taken a budget to the share at which it warns. */
    public static LimitEvent ofWarning(Limit budget, LimitKey key, Demand demand, Instant clickTime, ZoneId zone) {
        LimitEvent spent = of(budget, key, demand, clickTime, zone);
        return new LimitEvent(
                idOf(spent.id, "warning"), "budget-warning", spent.rule, spent.key, spent.time, spent.details);
    }

    /** Reads what {@link #fields} gives. */
    public static LimitEvent of(Map<String, String> fields) {
        Map<String, String> details = new HashMap<>(fields);
        UnaryOperator<String> take = name -> requireNonNull(details.remove(name), name);
        return new LimitEvent(
                take.apply("id"),
                take.apply("type"),
                take.apply("rule"),
                take.apply("key"),
                OffsetDateTime.parse(take.apply("time")),
                details);
    }

    /** The event as the stream and {@code events --format json} have it. */
    public Map<String, String> fields() {
        Map<String, String> fields = new LinkedHashMap<>();
        fields.put("id", id);
        fields.put("type", type);
        fields.put("rule", rule);
        fields.put("key", key);
        fields.put("time", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time));
        fields.putAll(new TreeMap<>(details));
        return fields;
    }

    private static String idOf(Object... identity) {
        return UUID.nameUUIDFromBytes(Json.write(List.of(identity)).getBytes(UTF_8))
                .toString();
    }
}
