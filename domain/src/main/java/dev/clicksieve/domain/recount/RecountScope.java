package dev.clicksieve.domain.recount;

import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeText;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.domain.time.Windowing;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which windows a recount replaces, and which lines and tables their numbers depend on.
 *
 * @param range means the same dates and hours on the clocks of each count
 * @param chosen the names of the counts, or none for every count
 * @param now when the recount starts
 */
public record RecountScope(Pipeline pipeline, Set<String> chosen, TimeSpan range, Refill refill, Instant now) {
    /** Windows such as weeks and months may share a boundary only after years, so the search for one is cut off. */
    private static final int MOST_WIDENINGS = 100;

    private static final Duration LEAD_IN = Duration.ofHours(1);

    public RecountScope(Pipeline pipeline, Set<String> chosen, TimeSpan range, Instant now) {
        this(pipeline, chosen, range, Refill.AS_BEFORE, now);
    }

    /** Whether the ledger is replaced too. */
    public boolean isWhole() {
        return chosen.isEmpty() && range.equals(TimeSpan.ALL);
    }

    public List<Count> counts() {
        return pipeline.counts().stream()
                .filter(count -> chosen.isEmpty() || chosen.contains(count.name()))
                .toList();
    }

    public boolean takesEveryCount() {
        return counts().size() == pipeline.counts().size();
    }

    /** The window times of the range that a count still keeps. They hold {@link Count#ALL_TIME} if it has no start. */
    public TimeSpan rangeOf(Count count) {
        return windowingOf(count)
                .inRange(range)
                .intersection(new TimeSpan(count.oldestKept(pipeline.zone(), now), Long.MAX_VALUE));
    }

    /** The times of all clicks that can lie in the range. */
    public TimeSpan timesOfRange() {
        return clickTimesOf(asked());
    }

    /** The times of the clicks whose numbers are replaced. */
    public TimeSpan replacedTimes() {
        return clickTimesOf(replaced());
    }

    /**
     * The times of the lines that the source must still hold. A limit sees only the clicks that the earlier limits have
     * passed, so the range is widened once for each limit, from the last to the first. Budgets are judged last.
     */
    public TimeSpan neededTimes() {
        Stream<Reach> needed = replaced();
        for (Limit limit : io.vavr.collection.List.ofAll(pipeline.limits())
                .sortBy(Limit::isBudget)
                .reverse()) {
            needed = needed.map(reach -> reach.through(limit));
        }
        return clickTimesOf(needed);
    }

    /**
     * The times of the lines that are read if the source holds them. A sliding limit or a ban carries each decision into
     * the next, so it goes back to the first line. The order in which logs are merged looks at the lines just before.
     */
    public TimeSpan timesToRead() {
        if (range.equals(TimeSpan.ALL)) {
            return range;
        }
        TimeSpan needed = neededTimes();
        TimeSpan times = needed;
        for (Limit limit : pipeline.limits()) {
            Windowing own = limit.windowing(pipeline.zone());
            TimeSpan whole = (own.isByField() ? needed : own.windows().around(needed)).widened(LEAD_IN, Duration.ZERO);
            times = times.extendedTo(limit.slides() || limit.bans() ? new TimeSpan(Long.MIN_VALUE, whole.to()) : whole);
        }
        return times;
    }

    /** Whether the result depends on the times of the clicks. */
    public boolean needsTimes() {
        return !pipeline.limits().isEmpty()
                || counts().stream().anyMatch(Count::isWindowed)
                || tables().stream().anyMatch(Table::isDated);
    }

    /** The tables whose rows can change the result. */
    public List<Table> tables() {
        Stream<String> ofCounts = counts().stream().flatMap(count -> count.fields().stream());
        return Stream.concat(tablesOfRules(), ofCounts.flatMap(pipeline.fieldGraph()::tablesBehind))
                .distinct()
                .toList();
    }

    /** The times of the clicks whose rows in a table can change the result. */
    public TimeSpan timesThatUse(Table table) {
        return tablesOfRules().anyMatch(table::equals) ? neededTimes() : replacedTimes();
    }

    /** Says why the range cannot be used, if it cuts through a window of a count or holds none that is kept. */
    public Optional<String> rangeError() {
        if (replacedTimes().isEmpty()) {
            return Optional.of(
                    "every window of the range is past its count's keep; lengthen keep to bring those windows back");
        }
        for (Count count : counts()) {
            if (!count.isWindowed() && !range.equals(TimeSpan.ALL)) {
                return Optional.of(
                        "count " + count.name()
                                + " has no windows, so a range would cut through it; leave out --from and --to, or choose other counts with --count");
            } else if (count.isWindowed() && !around(range, windowingOf(count)).equals(range)) {
                return Optional.of("the range cuts through a window of count " + count.name()
                        + ", which has windows of " + Durations.format(count.window())
                        + "; the nearest range that cuts none is " + optionsFor(nearestRange(List.of()))
                        + (counts().size() > 1 ? ", or choose other counts with --count" : ""));
            }
        }
        return Optional.empty();
    }

    /** The shortest range that holds this one, and cuts no window of the counts or of those limits in the counts' zone. */
    public TimeSpan nearestRange(List<Limit> limits) {
        if (!counts().stream().allMatch(Count::isWindowed)) {
            return TimeSpan.ALL;
        }
        Stream<Windowing> ofLimits = windowingsOf(limits)
                .filter(limit -> asked().allMatch(count -> count.rule().zone().equals(limit.zone())));
        List<Windowing> all = Stream.concat(counts().stream().map(this::windowingOf), ofLimits)
                .toList();
        TimeSpan nearest = range;
        for (int widenings = 0; widenings < MOST_WIDENINGS; widenings++) {
            TimeSpan before = nearest;
            nearest = all.stream().map(rule -> around(before, rule)).reduce(before, TimeSpan::extendedTo);
            if (nearest.equals(before)) {
                return nearest;
            }
        }
        return TimeSpan.ALL;
    }

    /** The shortest range that fits, and holds this one and some windows of a limit. */
    public TimeSpan nearestRangeWith(Limit limit, List<Long> windows) {
        Windowing own = limit.windowing(pipeline.zone());
        return widenedTo(windows.stream().map(start -> Reach.ofWindow(own, start)))
                .nearestRange(List.of(limit));
    }

    /** The shortest range that fits, and holds some clicks with all others in their windows of the limits. */
    public static TimeSpan rangeAround(TimeSpan clickTimes, Pipeline pipeline) {
        RecountScope scope = new RecountScope(pipeline, Set.of(), TimeSpan.NONE, Instant.EPOCH);
        Reach clicks = new Reach(scope.pipelinesClocks(), clickTimes);
        Stream<Reach> ofLimits = scope.windowingsOf(pipeline.limits())
                .map(limit -> new Reach(limit, limit.windows().around(clicks.under(limit))));
        return scope.widenedTo(Stream.concat(Stream.of(clicks), ofLimits)).nearestRange(pipeline.limits());
    }

    /** A range as a user would type it. It has no offsets if it means other clocks than the pipeline's. */
    public String optionsFor(TimeSpan span) {
        ZoneId zone = pipeline.zone();
        boolean hasOneZone = asked().allMatch(count -> count.rule().zone().equals(WindowZone.OF_THE_PIPELINE));
        return span.asOptions(second -> hasOneZone ? TimeText.ofSecond(second, zone) : TimeText.local(second, zone));
    }

    /** Whether the range touches this window of a limit while it is still open. */
    public boolean touchesOpen(Limit limit, long window) {
        return limit.isOpen(window, pipeline.zone(), now) && touches(limit, window);
    }

    public boolean touches(Limit limit, long window) {
        return asked().anyMatch(reachOf(limit, window)::overlaps);
    }

    /** Whether the clicks that a limit had blocked in a window stay blocked, given whether an earlier recount left them so. */
    public boolean keepsBlocks(Limit limit, boolean wereKept) {
        return switch (refill) {
            case AS_BEFORE -> wereKept;
            case NEVER -> limit.isBudget() || wereKept;
            case ALWAYS -> false;
        };
    }

    /** Whether each count has all the clicks of this window of a limit in the range. */
    public boolean holds(Limit limit, long window) {
        return asked().allMatch(count -> count.holds(reachOf(limit, window)));
    }

    /** Whether a recount of every count replaces this window of a limit. A closed one must lie wholly in the range. */
    public boolean replaces(Limit limit, long window) {
        return touchesOpen(limit, window)
                || (holds(limit, window) && replaced().anyMatch(count -> count.holds(reachOf(limit, window))));
    }

    private Stream<Reach> asked() {
        return counts().isEmpty()
                ? Stream.of(new Reach(pipelinesClocks(), range))
                : counts().stream().map(this::windowingOf).map(count -> new Reach(count, count.inRange(range)));
    }

    private Stream<Reach> replaced() {
        return isWhole() || counts().isEmpty()
                ? asked()
                : counts().stream()
                        .map(count -> new Reach(windowingOf(count), rangeOf(count)))
                        .filter(reach -> !reach.windowTimes().isEmpty());
    }

    private RecountScope widenedTo(Stream<Reach> clicks) {
        TimeSpan wider = clicks.flatMap(some -> asked().map(Reach::rule).map(count -> count.rangeOf(some.under(count))))
                .reduce(range, TimeSpan::extendedTo);
        return new RecountScope(pipeline, chosen, wider, refill, now);
    }

    private Reach reachOf(Limit limit, long window) {
        return Reach.ofWindow(limit.windowing(pipeline.zone()), window);
    }

    private static TimeSpan around(TimeSpan range, Windowing rule) {
        return rule.rangeOf(rule.windows().around(rule.inRange(range)));
    }

    private static TimeSpan clickTimesOf(Stream<Reach> clicks) {
        return clicks.map(Reach::clickTimes).reduce(TimeSpan.NONE, TimeSpan::extendedTo);
    }

    private Stream<Table> tablesOfRules() {
        return pipeline.needs().fieldsOfRules().flatMap(pipeline.fieldGraph()::tablesBehind);
    }

    private Windowing windowingOf(Count count) {
        return count.windowing(pipeline.zone());
    }

    private Stream<Windowing> windowingsOf(List<Limit> limits) {
        return limits.stream().filter(limit -> !limit.slides()).map(limit -> limit.windowing(pipeline.zone()));
    }

    private Windowing pipelinesClocks() {
        return new Windowing(Duration.ZERO, WindowZone.OF_THE_PIPELINE, pipeline.zone());
    }
}
