package dev.clicksieve.storage;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Ban;
import dev.clicksieve.application.state.LimitChanges;
import dev.clicksieve.application.state.LimitStates;
import dev.clicksieve.domain.limit.BanSpan;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.Usage;
import dev.clicksieve.domain.text.Json;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The usage and the bans of limits in the store. Each window of a limit is a hash. A field is a key's values, joined by
 * the byte 0xFF, and its value is the number of clicks that have passed, with a minus once the key has exceeded the limit. For a sliding limit the value is a JSON array of times, and for a budget a JSON object.
 */
record StoredLimits(Store store) implements LimitStates {
    @Override
    public List<Optional<Usage>> usageOf(Limit limit, List<LimitKey> keys) {
        Map<Long, List<byte[]>> fields = keys.stream()
                .collect(Collectors.groupingBy(
                        LimitKey::window, Collectors.mapping(StoredLimits::fieldOf, Collectors.toList())));
        Iterator<List<byte[]>> stored = store.get(fields.entrySet().stream()
                        .map(window ->
                                new Store.Fields(HashNames.allowances(limit, window.getKey()), window.getValue()))
                        .toList())
                .iterator();
        Map<Long, Iterator<byte[]>> byWindow = new HashMap<>();
        fields.keySet().forEach(start -> byWindow.put(start, stored.next().iterator()));
        Set<Long> forgotten = new DeletedWindows(HashNames.forgottenWindows(limit), store).among(fields.keySet());
        return keys.stream()
                .map(key -> Optional.of(read(
                                limit,
                                requireNonNull(byWindow.get(key.window())).next()))
                        .filter(unused -> !forgotten.contains(key.window())))
                .toList();
    }

    @Override
    public List<List<BanSpan>> bansOn(Limit limit, List<String> values) {
        if (values.isEmpty() || !store.has(HashNames.bans(limit))) {
            return Collections.nCopies(values.size(), List.of());
        }
        return StoredBans.on(limit, values, store).stream()
                .map(bans -> bans.stream()
                        .map(ban -> new BanSpan(ban.from(), ban.until()))
                        .toList())
                .toList();
    }

    static void write(LimitChanges changes, PendingCommit commit, Instant now) {
        Limit limit = changes.limit();
        changes.keys().stream()
                .collect(Collectors.groupingBy(key -> key.key().window()))
                .forEach((start, keys) -> {
                    String hash = HashNames.allowances(limit, start);
                    keys.stream()
                            .filter(key -> !key.after().equals(key.before()))
                            .forEach(key -> commit.replace(
                                    hash,
                                    fieldOf(key.key()),
                                    valueOf(limit, key.before()),
                                    valueOf(limit, key.after())));
                    commit.changes().put(HashNames.windows(limit), Values.of(start), Values.of(now.toEpochMilli()));
                });
        Iterator<List<Ban>> earlier = StoredBans.on(
                        limit, List.copyOf(changes.newBans().keySet()), commit.store())
                .iterator();
        changes.newBans()
                .forEach((value, spans) -> StoredBans.write(
                        limit,
                        value,
                        Stream.concat(
                                        earlier.next().stream(),
                                        spans.stream()
                                                .map(span -> new Ban(
                                                        value,
                                                        span.from(),
                                                        span.until(),
                                                        now.truncatedTo(ChronoUnit.MILLIS))))
                                .toList(),
                        commit.changes()));
    }

    private static byte[] fieldOf(LimitKey key) {
        ByteArrayOutputStream field = new ByteArrayOutputStream();
        for (String value : key.values()) {
            if (field.size() > 0) {
                field.write(0xFF);
            }
            field.writeBytes(Values.of(value));
        }
        return field.toByteArray();
    }

    private static Usage read(Limit limit, byte[] stored) {
        if (stored.length == 0) {
            return limit.noUsage();
        } else if (limit.slides()) {
            return new Usage.Times(io.vavr.collection.Vector.ofAll(Json.readList(Values.text(stored), Long.class)));
        }
        return limit.isBudget()
                ? Json.read(Values.text(stored), Usage.Spend.class)
                : new Usage.Clicks(Math.abs(Values.number(stored)), stored[0] == '-');
    }

    private static byte[] valueOf(Limit limit, Usage usage) {
        if (usage.equals(limit.noUsage())) {
            return Store.ABSENT;
        } else if (usage instanceof Usage.Clicks clicks) {
            return Values.of((clicks.isExceeded() ? "-" : "") + clicks.passed());
        }
        return Values.of(
                Json.write(usage instanceof Usage.Times times ? times.millis().asJava() : usage));
    }
}
