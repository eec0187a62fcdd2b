package dev.clicksieve.domain.recount;

import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.domain.time.Windowing;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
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
    private static final Duration LEAD_IN = Duration.ofHours(1);

    public RecountScope(Pipeline pipeline, Set<String> chosen, TimeSpan range, Instant now) {
        this(pipeline, chosen, range, Refill.AS_BEFORE, now);
    }

    public RangeFit fit() {
        return new RangeFit(this);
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
     * It is then widened for each join, whose partners have been through the earlier ones.
     */
    public TimeSpan neededTimes() {
        Stream<Reach> needed = Stream.concat(
                replaced(),
                adjustedLimits().stream().map(limit -> new Reach(limit.days(pipeline.zone()), daysOf(limit))));
        for (Limit limit : io.vavr.collection.List.ofAll(pipeline.limits())
                .sortBy(Limit::isBudget)
                .reverse()) {
            needed = needed.map(reach -> reach.through(limit));
        }
        TimeSpan times = clickTimesOf(needed);
        for (int i = pipeline.joins().size() - 1; i >= 0 && !times.isEmpty(); i--) {
            Join join = pipeline.joins().get(i);
            times = times.widened(join.within(), join.ahead()).extendedTo(timesOfPartners(join));
        }
        return times;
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
        TimeSpan times = pipeline.joins().isEmpty() ? needed : needed.widened(LEAD_IN, Duration.ZERO);
        for (Limit limit : pipeline.limits()) {
            Windowing own = limit.windowing(pipeline.zone());
            TimeSpan whole = (own.isByField() || limit.isForEver()
                            ? needed
                            : own.windows().around(needed))
                    .widened(LEAD_IN, Duration.ZERO);
            times = times.extendedTo(limit.slides() || limit.bans() ? new TimeSpan(Long.MIN_VALUE, whole.to()) : whole);
        }
        return times;
    }

    /** Whether the result depends on the times of the clicks. */
    public boolean needsTimes() {
        return !pipeline.keyedRules().isEmpty()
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

    /** Those of them that say in which zone a click has its date. */
    public List<Table> tablesOfZones() {
        return Stream.concat(
                        counts().stream().map(Count::zone),
                        pipeline.limits().stream().map(Limit::zone))
                .flatMap(zone -> zone.field().stream())
                .flatMap(pipeline.fieldGraph()::tablesBehind)
                .distinct()
                .toList();
    }

    /** The times of the clicks whose rows in a table can change the result. */
    public TimeSpan timesThatUse(Table table) {
        return tablesOfRules().anyMatch(table::equals) ? neededTimes() : replacedTimes();
    }

    /** The limits that are for ever, and whose totals a recount of a part changes by the difference of its days. */
    public List<Limit> adjustedLimits() {
        return pipeline.limits().stream()
                .filter(limit -> limit.isForEver() && takesEveryCount() && !isWhole())
                .toList();
    }

    /** The starts of the days that are replaced of such a limit. They lie in the range, and some count keeps them. */
    public TimeSpan daysOf(Limit limit) {
        Windowing days = limit.days(pipeline.zone());
        TimeSpan kept = days.inRange(replaced()
                .map(count -> count.rule().rangeOf(count.windowTimes()))
                .reduce(TimeSpan.NONE, TimeSpan::extendedTo));
        return kept.hasStart() && !kept.isEmpty()
                ? new TimeSpan(days.windows().after(days.windows().startOf(kept.from() - 1)), kept.to())
                : kept;
    }

    /** Whether the range touches this window of a limit while it is still open. */
    public boolean touchesOpen(Limit limit, long window) {
        return limit.isForEver() ? isWhole() : limit.isOpen(window, pipeline.zone(), now) && touches(limit, window);
    }

    public boolean touches(Limit limit, long window) {
        return asked().anyMatch(reachOf(limit, window)::overlaps);
    }

    /** Whether the clicks that a limit had blocked in a window stay blocked, given whether an earlier recount left them so. */
    public boolean keepsBlocks(Limit limit, boolean wereKept) {
        return (limit.isForEver() && !isWhole())
                || switch (refill) {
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
                || (!limit.isForEver()
                        && holds(limit, window)
                        && replaced().anyMatch(count -> count.holds(reachOf(limit, window))));
    }

    /**
     * The times in which a recount of every count knows each partner of a join. It replaces the windows that lie in them.
     * They hold the whole of any window that the range touches, if new lines may still find partners in it.
     */
    public TimeSpan timesOfPartners(Join join) {
        TimeSpan times = replacedTimes();
        TimeSpan open =
                times.intersection(new TimeSpan(join.windowOf(join.earliestFor(now.toEpochMilli())), Long.MAX_VALUE));
        return !takesEveryCount() || times.isEmpty()
                ? TimeSpan.NONE
                : times.widened(join.within(), Duration.ZERO).extendedTo(windowsAround(open, join));
    }

    private static TimeSpan windowsAround(TimeSpan times, Join join) {
        return times.isEmpty()
                ? TimeSpan.NONE
                : new TimeSpan(
                        join.windowOf(1000 * times.from()),
                        times.hasEnd() ? join.windowOf(1000 * times.to() - 1) + join.windowSeconds() : Long.MAX_VALUE);
    }

    Stream<Reach> asked() {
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

    private Reach reachOf(Limit limit, long window) {
        return Reach.ofWindow(limit.windowing(pipeline.zone()), window);
    }

    private static TimeSpan clickTimesOf(Stream<Reach> clicks) {
        return clicks.map(Reach::clickTimes).reduce(TimeSpan.NONE, TimeSpan::extendedTo);
    }

    private Stream<Table> tablesOfRules() {
        return pipeline.needs().fieldsOfRules().flatMap(pipeline.fieldGraph()::tablesBehind);
    }

    Windowing windowingOf(Count count) {
        return count.windowing(pipeline.zone());
    }

    Windowing pipelinesClocks() {
        return new Windowing(Duration.ZERO, WindowZone.OF_THE_PIPELINE, pipeline.zone());
    }
}
