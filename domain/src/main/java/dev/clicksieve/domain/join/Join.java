package dev.clicksieve.domain.join;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.text.Ids;
import dev.clicksieve.domain.time.Durations;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Finds a partner for each line of its {@code only} among the lines of its {@code to}, and adds the partner's fields as
 * {@code NAME.FIELD}. Start with {@link #of}.
 *
 * @param within the partner's time is at most this long before the line's
 * @param waitSpan how long a line waits for its partner to be read
 */
@Api
public record Join(
        String name,
        List<Only> only,
        List<Only> to,
        List<Pair> by,
        Duration within,
        Pick pick,
        Duration waitSpan,
        Unmatched unmatched,
        Duration remember)
        implements KeyedRule, Serializable {
    /** The field that has the seconds from the partner's time to the line's. */
    public static final String DELAY = "_delay";

    public static final Duration USUAL_WAIT = Duration.ofMinutes(1);

    private static final long SHORTEST_WINDOW_SECONDS = 7200;

    /** A field of the line, and the field of its partner that must be equal to it. */
    public record Pair(String mine, String theirs) implements Serializable {}

    /** What becomes of a line without a partner. */
    public enum Unmatched {
        PASSES,
        BLOCKED,
        OBSERVED
    }

    /** Starts a join whose fields are an id, and which lets a line without a partner pass. */
    public static Join of(String name, Duration within, String... by) {
        List<Pair> pairs = Stream.of(by).map(field -> new Pair(field, field)).toList();
        return new Join(
                name,
                List.of(),
                List.of(),
                pairs,
                within,
                Pick.FIRST_READ,
                USUAL_WAIT,
                Unmatched.PASSES,
                Duration.ZERO);
    }

    /** Also asks that a field of the line equals a field of another name in the partner. */
    public Join by(String mine, String theirs) {
        List<Pair> all =
                Stream.concat(by.stream(), Stream.of(new Pair(mine, theirs))).toList();
        return new Join(name, only, to, all, within, pick, waitSpan, unmatched, remember);
    }

    /** Seeks a partner only for the lines whose value of a field passes a test. */
    public Join only(String field, Condition condition) {
        return new Join(
                name, new Only(field, condition).appendedTo(only), to, by, within, pick, waitSpan, unmatched, remember);
    }

    /** Takes as partners only the lines whose value of a field passes a test. */
    public Join to(String field, Condition condition) {
        return new Join(
                name, only, new Only(field, condition).appendedTo(to), by, within, pick, waitSpan, unmatched, remember);
    }

    public Join picking(Pick value) {
        return new Join(name, only, to, by, within, value, waitSpan, unmatched, remember);
    }

    public Join waiting(Duration span) {
        return new Join(name, only, to, by, within, pick, span, unmatched, remember);
    }

    /** Blocks the lines that have no partner. */
    public Join required() {
        return new Join(name, only, to, by, within, pick, waitSpan, Unmatched.BLOCKED, remember);
    }

    /** Only counts the lines that {@link #required} would block. */
    public Join observing() {
        return new Join(name, only, to, by, within, pick, waitSpan, Unmatched.OBSERVED, remember);
    }

    public Join remembering(Duration span) {
        return new Join(name, only, to, by, within, pick, waitSpan, unmatched, span);
    }

    public List<String> mine() {
        return by.stream().map(Pair::mine).toList();
    }

    public List<String> theirs() {
        return by.stream().map(Pair::theirs).toList();
    }

    /** The fields that say which lines are joined with which. */
    public List<String> fields() {
        return Stream.of(Only.fieldsOf(only), Only.fieldsOf(to), mine().stream(), theirs().stream())
                .flatMap(fields -> fields)
                .toList();
    }

    /** The partner's field that a name such as {@code shown.ad} stands for, or {@link #DELAY}. */
    public Optional<String> partnerFieldOf(String field) {
        return field.startsWith(name) && field.startsWith(".", name.length())
                ? Optional.of(field.substring(name.length() + 1))
                : Optional.empty();
    }

    public String fieldOf(String partnerField) {
        return name + "." + partnerField;
    }

    /** Whether a line goes on as soon as a partner has been read. Otherwise a better one may follow, so it waits. */
    public boolean isById() {
        return pick == Pick.FIRST_READ;
    }

    /** How long after a line its partner may be, as clocks differ. */
    public Duration ahead() {
        return isById() ? waitSpan : Duration.ZERO;
    }

    /** The earliest time of a partner, in epoch milliseconds. */
    public long earliestFor(long lineMillis) {
        return lineMillis - within.toMillis();
    }

    public long latestFor(long lineMillis) {
        return lineMillis + ahead().toMillis();
    }

    /**
     * The length of the windows that partners are kept by. A line looks into about three. The length goes up in large
     * steps, so that most edits of {@code within} keep the stored partners.
     */
    public long windowSeconds() {
        long seconds = SHORTEST_WINDOW_SECONDS;
        while (2 * seconds < within.toSeconds()) {
            seconds *= 8;
        }
        return seconds;
    }

    /** The start of the window that keeps a partner of this time. */
    public long windowOf(long millis) {
        long seconds = windowSeconds();
        return Math.floorDiv(millis, 1000 * seconds) * seconds;
    }

    /** Says in words why a line with these values has no partner. */
    public String reasonFor(UnaryOperator<String> valueOfField) {
        return mine().stream()
                .filter(field -> Ids.isNone(valueOfField.apply(field)))
                .findFirst()
                .map(field -> "no partner, as " + field + " holds no id")
                .orElseGet(() -> "no partner with the same " + String.join(" and ", mine()) + " within "
                        + Durations.format(within));
    }

    @Override
    public String title() {
        return "join " + name;
    }

    @Override
    public String stateName() {
        return stateNameOf(name);
    }

    public static String stateNameOf(String join) {
        return "join." + join;
    }

    @Override
    public Duration reach() {
        return within;
    }

    @Override
    public Instant lastUseOf(long window, ZoneId ofPipeline) {
        return Instant.ofEpochSecond(window + windowSeconds()).plus(within);
    }
}
