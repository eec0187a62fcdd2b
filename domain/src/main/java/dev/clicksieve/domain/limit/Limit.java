package dev.clicksieve.domain.limit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.click.FieldFormats;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.text.Ids;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.domain.time.Windowing;
import dev.clicksieve.domain.time.Windows;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Blocks the clicks of a key that are over a maximum. A click that lacks a value of the key is not limited. Start with
 * {@link #of}, {@link #within}, {@link #distinct} or {@link #budget}.
 *
 * @param remember how long a window is kept once it is over and untouched; zero for the default
 * @param observes whether the limit only counts what it would block
 * @param only a line that fails one of these passes the limit and its bans untouched
 */
@Api
public record Limit(
        String name,
        List<String> by,
        Max max,
        LimitKind kind,
        WindowZone zone,
        BanRule ban,
        Duration remember,
        boolean observes,
        List<Only> only)
        implements KeyedRule, Serializable {
    /**
     * The most limits in a pipeline, so that a limit's index fits into a byte beside a decision's kind, and has a bit
     * in a {@code long}.
     */
    public static final int MOST = 60;

    /** Lets the first clicks of each key in each window pass. The length may be a multiple of {@link Windows#MONTH}, or {@link Windows#EVER}. */
    public static Limit of(String name, long max, Duration per, String... by) {
        return plain(name, by, BigDecimal.valueOf(max), new LimitKind.Windowed(per));
    }

    /** Lets a click pass unless some span of this length would then hold more than the maximum of its key. */
    public static Limit within(String name, long max, Duration span, String... by) {
        return plain(name, by, BigDecimal.valueOf(max), new LimitKind.Sliding(span));
    }

    /** Lets a click pass if the sum of a field over its key's passed clicks in its window stays within the maximum. */
    public static Limit budget(String name, String sum, BigDecimal max, Duration per, String... by) {
        return plain(name, by, max, new LimitKind.Budget(sum, per, BigDecimal.ZERO));
    }

    /** Lets a click pass if its value of a field is one of the first distinct values of its key in its window. */
    public static Limit distinct(String name, String field, long max, Duration per, String... by) {
        return plain(name, by, BigDecimal.valueOf(max), new LimitKind.Distinct(field, per));
    }

    private static Limit plain(String name, String[] by, BigDecimal max, LimitKind kind) {
        return new Limit(
                name,
                List.of(by),
                new Max.Fixed(max),
                kind,
                WindowZone.OF_THE_PIPELINE,
                BanRule.NONE,
                Duration.ZERO,
                false,
                List.of());
    }

    /** Takes the maximum from a field of each click, in place of the fixed one. */
    public Limit maxFrom(String field) {
        return new Limit(name, by, new Max.OfField(field), kind, zone, ban, remember, observes, only);
    }

    /** Lets the windows follow the clocks of this zone, in place of the pipeline's. */
    public Limit inZone(ZoneId id) {
        return following(new WindowZone.Fixed(id));
    }

    /** Limits each click by the date in the zone that a field of it names. The windows must be of whole days. */
    public Limit zoneFrom(String field) {
        return following(new WindowZone.OfField(field));
    }

    public Limit following(WindowZone clocks) {
        return new Limit(name, by, max, kind, clocks, ban, remember, observes, only);
    }

    public Limit banning(String field, Duration span) {
        return new Limit(name, by, max, kind, zone, new BanRule(field, span), remember, observes, only);
    }

    /** Has a budget give an event once a key has spent this share of its maximum. */
    public Limit warningAt(BigDecimal share) {
        if (!isBudget()) {
            throw new IllegalStateException("only a budget can warn");
        }
        return new Limit(name, by, max, new LimitKind.Budget(sum(), per(), share), zone, ban, remember, observes, only);
    }

    public Limit remembering(Duration span) {
        return new Limit(name, by, max, kind, zone, ban, span, observes, only);
    }

    public Limit observing() {
        return new Limit(name, by, max, kind, zone, ban, remember, true, only);
    }

    /** Applies the limit only to the lines whose value of a field passes a test. */
    public Limit only(String field, Condition condition) {
        return new Limit(
                name, by, max, kind, zone, ban, remember, observes, new Only(field, condition).appendedTo(only));
    }

    /** The length of the windows, or of the spans if the limit slides. */
    public Duration per() {
        return kind.per();
    }

    public boolean slides() {
        return kind instanceof LimitKind.Sliding;
    }

    public boolean isBudget() {
        return kind instanceof LimitKind.Budget;
    }

    /** Whether its usage is a {@link Usage.Spend}, and runs keep a {@link SpendJournal} of it. */
    public boolean keepsSpend() {
        return isBudget() || isForEver();
    }

    /** Whether it has one window, of {@link Windows#EVER}. */
    public boolean isForEver() {
        return !slides() && per().equals(Windows.EVER);
    }

    /** The days by which a limit that is for ever notes what each key has used, so that a recount can replace some. */
    public Windowing days(ZoneId ofPipeline) {
        return new Windowing(Duration.ofDays(1), zone, ofPipeline);
    }

    /** The field that a budget adds up, or empty text for a limit on clicks. */
    public String sum() {
        return kind instanceof LimitKind.Budget budget ? budget.sum() : "";
    }

    /** The share of a budget at which it warns, or zero if it does not. */
    public BigDecimal warnAt() {
        return kind instanceof LimitKind.Budget budget ? budget.warnAt() : BigDecimal.ZERO;
    }

    /** The field whose distinct values the limit counts, if it does. */
    public Optional<String> distinctField() {
        return kind instanceof LimitKind.Distinct distinct ? Optional.of(distinct.field()) : Optional.empty();
    }

    public boolean bans() {
        return !ban.field().isEmpty();
    }

    /** Whether the limit can give a {@link LimitEvent}. */
    public boolean hasEvents() {
        return !observes && (bans() || isBudget());
    }

    public Optional<String> maxField() {
        return max instanceof Max.OfField ofField ? Optional.of(ofField.field()) : Optional.empty();
    }

    /** The fields that {@link #demandOf} reads as numbers. */
    public List<String> demandFields() {
        return Stream.concat(Stream.of(sum()).filter(unused -> isBudget()), maxField().stream())
                .toList();
    }

    /** Every field that the limit reads. */
    public List<String> fields() {
        return Stream.of(
                        Only.fieldsOf(only),
                        by.stream(),
                        demandFields().stream(),
                        distinctField().stream(),
                        zone.field().stream())
                .flatMap(fields -> fields)
                .toList();
    }

    @Override
    public String title() {
        return "limit " + name;
    }

    @Override
    public String stateName() {
        return name;
    }

    @Override
    public Duration reach() {
        return per();
    }

    /**
     * How long a ban is kept after its end if it covers windows that have had no click. Those are forgotten with it,
     * which makes their clicks too late, so a short {@code remember} does not shorten this.
     */
    public Duration banRetention() {
        return Collections.max(List.of(retentionWith(0), USUAL_RETENTION));
    }

    /**
     * The windows that a sliding limit keeps its usage by. They are whole minutes and at least two spans long, so that
     * the spans around a click reach at most one other window.
     */
    public Windows slidingWindows() {
        return new Windows(Duration.ofMinutes((2 * per().toMillis() + 59_999) / 60_000), ZoneOffset.UTC);
    }

    /** The windows that usage is kept by. */
    public Windowing windowing(ZoneId ofPipeline) {
        return slides()
                ? new Windowing(slidingWindows().length(), new WindowZone.Fixed(ZoneOffset.UTC), ofPipeline)
                : new Windowing(per(), isForEver() ? WindowZone.OF_THE_PIPELINE : zone, ofPipeline);
    }

    /** A sliding limit looks back by its span. */
    @Override
    public Instant lastUseOf(long window, ZoneId ofPipeline) {
        Windowing windowing = windowing(ofPipeline);
        TimeSpan times = new TimeSpan(window, windowing.windows().after(window));
        return Instant.ofEpochSecond(windowing.clickTimesOf(times).to()).plus(slides() ? per() : Duration.ZERO);
    }

    /** Whether clicks of the present or a later time may still count against the window that starts here. */
    public boolean isOpen(long window, ZoneId ofPipeline, Instant now) {
        return lastUseOf(window, ofPipeline).isAfter(now);
    }

    /** The key and the window that a click counts against. */
    public LimitKey keyOf(Fields click, Instant time, ZoneId ofPipeline) {
        return new LimitKey(
                windowing(ofPipeline).windowOf(time.getEpochSecond(), click::get),
                by.stream().map(click::get).toList());
    }

    /** The window before or after a click's own, if a span around the click reaches into that. */
    public OptionalLong neighbourOf(long window, Instant time) {
        return neighbourOf(
                window, time.toEpochMilli(), millis -> slidingWindows().startOf(Math.floorDiv(millis, 1000)));
    }

    /** The same, for a caller that has a quicker way to the start of the window of some epoch milliseconds. */
    public OptionalLong neighbourOf(long window, long millis, LongUnaryOperator windowOf) {
        long reach = slides() ? per().toMillis() - 1 : 0;
        long other = !slides()
                ? window
                : windowOf.applyAsLong(millis - reach < window * 1000 ? millis - reach : millis + reach);
        return other != window ? OptionalLong.of(other) : OptionalLong.empty();
    }

    /** A value that is negative or no number adds nothing to a budget. */
    public Demand demandOf(Fields click, FieldFormats formats) {
        Function<String, Optional<BigDecimal>> numberIn =
                field -> formats.decimalMarkOf(field).parse(click.get(field));
        return demandOf(
                isBudget() ? numberIn.apply(sum()).orElse(null) : null,
                maxField().flatMap(numberIn).orElse(null),
                distinctField()
                        .map(click::get)
                        .filter(value -> !Ids.isNone(value))
                        .map(value -> value.getBytes(UTF_8))
                        .map(text -> Demand.valueOf(text, 0, text.length))
                        .orElse(Demand.NO_VALUE));
    }

    /** The same, given the click's numbers in the fields of the sum and of the maximum, and its {@link Demand#value}. Null stands for no number. */
    public Demand demandOf(@Nullable BigDecimal inSum, @Nullable BigDecimal inMax, long value) {
        BigDecimal amount =
                !isBudget() ? BigDecimal.ONE : inSum != null && inSum.signum() > 0 ? inSum : BigDecimal.ZERO;
        return new Demand(amount, max instanceof Max.Fixed fixed ? fixed.value() : inMax, value);
    }

    /** The value that a ban of this limit would be about, unless the limit has no ban or that value is missing. */
    public Optional<String> banValueOf(LimitKey key) {
        return bans()
                ? Optional.of(key.values().get(by.indexOf(ban.field()))).filter(value -> !Ids.isNone(value))
                : Optional.empty();
    }

    /** Says in words why the limit has blocked a click that has these values. */
    public String reasonFor(Decision.Kind decided, UnaryOperator<String> valueOfField) {
        if (decided == Decision.Kind.BANNED) {
            return ban.field() + " " + valueOfField.apply(ban.field()) + " is banned";
        }
        String most = max instanceof Max.Fixed fixed
                ? fixed.value().toPlainString()
                : valueOfField.apply(maxField().orElseThrow());
        return "more than " + most + " " + kind.inWords();
    }
}
