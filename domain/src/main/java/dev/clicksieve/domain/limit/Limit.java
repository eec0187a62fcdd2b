package dev.clicksieve.domain.limit;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.Windows;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Of the clicks with one key in one window, lets the first {@code max} pass and blocks the others. A click that lacks a
 * value of the key is not limited. Start with {@link #of}.
 *
 * @param banField the {@code by} field whose value is banned by the first click over the limit, or empty text for no
 *     ban
 * @param banFor how long the ban lasts, from that click's time on
 * @param remember how long a window is kept once it is over and untouched; zero for the default
 * @param only a line that fails one of these passes the limit and its bans untouched
 */
public record Limit(
        String name,
        List<String> by,
        long max,
        Duration per,
        String banField,
        Duration banFor,
        Duration remember,
        List<Only> only)
        implements Serializable {
    /** The most limits in a pipeline, so that a decision about a click fits into one byte. */
    public static final int MOST = 60;

    /** A limit without {@code remember} that holds more keys than this forgets its oldest windows early. */
    public static final long USUAL_KEYS = 2_000_000;

    private static final Duration USUAL_RETENTION = Duration.ofDays(7);
    private static final Duration SHORTEST_RETENTION = Duration.ofHours(1);

    public static Limit of(String name, long max, Duration per, String... by) {
        return new Limit(name, List.of(by), max, per, "", Duration.ZERO, Duration.ZERO, List.of());
    }

    public Limit banning(String field, Duration span) {
        return new Limit(name, by, max, per, field, span, remember, only);
    }

    public Limit remembering(Duration span) {
        return new Limit(name, by, max, per, banField, banFor, span, only);
    }

    /** Applies the limit only to the lines whose value of a field passes a test. */
    public Limit only(String field, Condition condition) {
        return new Limit(name, by, max, per, banField, banFor, remember, new Only(field, condition).appendedTo(only));
    }

    /** Every field that the limit reads. */
    public List<String> fields() {
        return Stream.concat(Only.fieldsOf(only), by.stream()).toList();
    }

    /** How long a window must have been over and untouched to be forgotten, while the limit holds so many keys. */
    public Duration retentionWith(long keys) {
        return remember.isZero()
                ? Collections.max(List.of(per, keys > USUAL_KEYS ? SHORTEST_RETENTION : USUAL_RETENTION))
                : remember;
    }

    public boolean bans() {
        return !banField.isEmpty();
    }

    /** The key and the window that a click counts against. */
    public LimitKey keyOf(Fields click, Instant time, ZoneId zone) {
        return new LimitKey(
                new Windows(per, zone).startOf(time.getEpochSecond()),
                by.stream().map(click::get).toList());
    }

    /** The value that a ban of this limit would be about, unless the limit has no ban or that value is missing. */
    public Optional<String> banValueOf(LimitKey key) {
        return bans()
                ? Optional.of(key.values().get(by.indexOf(banField))).filter(value -> !FieldValues.isMissing(value))
                : Optional.empty();
    }

    /** Says in words why the limit has blocked a click that has these values. */
    public String reasonFor(Decision.Kind kind, UnaryOperator<String> valueOfField) {
        return kind == Decision.Kind.BANNED
                ? banField + " " + valueOfField.apply(banField) + " is banned"
                : "more than " + max + " in " + Durations.format(per);
    }

    /** The rejection of a click whose window the limit has forgotten. */
    public Rejection tooLate() {
        return new Rejection(Reason.TOO_LATE, "limit " + name + " has forgotten the window of this click");
    }
}
