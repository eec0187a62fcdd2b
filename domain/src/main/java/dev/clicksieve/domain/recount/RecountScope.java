package dev.clicksieve.domain.recount;

import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Windows;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Which windows a recount replaces, and which lines and tables their numbers depend on.
 *
 * @param chosen the names of the counts, or none for every count
 * @param now when the recount starts
 */
public record RecountScope(Pipeline pipeline, Set<String> chosen, TimeSpan range, Instant now) {
    /** Windows such as weeks and months may share a boundary only after years, so the search for one is cut off. */
    private static final int MOST_WIDENINGS = 100;

    private static final Duration LEAD_IN = Duration.ofHours(1);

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

    /** The part of the range that a count still keeps. It holds {@link Count#ALL_TIME} if the range has no start. */
    public TimeSpan rangeOf(Count count) {
        return range.intersection(new TimeSpan(count.oldestKept(pipeline.zone(), now), Long.MAX_VALUE));
    }

    /** The part of the range in which anything is replaced. */
    public TimeSpan replacedTimes() {
        return isWhole() || counts().isEmpty()
                ? range
                : counts().stream()
                        .map(this::rangeOf)
                        .filter(span -> !span.isEmpty())
                        .reduce(TimeSpan.NONE, TimeSpan::extendedTo);
    }

    /**
     * The times of the lines that the source must still hold. A limit sees only the clicks that the earlier limits have
     * passed, so the range is widened once for each limit, from the last to the first. Budgets are judged last.
     */
    public TimeSpan neededTimes() {
        List<Limit> inOrder = pipeline.limits().stream()
                .sorted(Comparator.comparing(Limit::isBudget))
                .toList();
        TimeSpan needed = replacedTimes();
        for (int i = inOrder.size() - 1; i >= 0 && !needed.isEmpty(); i--) {
            needed = inOrder.get(i).reachOf(needed, pipeline.zone());
        }
        return needed;
    }

    /**
     * The times of the lines that are read if the source holds them. A sliding limit or a ban carries each decision into
     * the next, so it goes back to the first line. The order in which logs are merged looks at the lines just before.
     */
    public TimeSpan timesToRead() {
        if (range.equals(TimeSpan.ALL)) {
            return range;
        }
        TimeSpan times = neededTimes();
        for (Limit limit : pipeline.limits()) {
            TimeSpan whole =
                    limit.windows(pipeline.zone()).around(neededTimes()).widened(LEAD_IN, Duration.ZERO);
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
            } else if (count.isWindowed() && !windowsOf(count).around(range).equals(range)) {
                return Optional.of("the range cuts through a window of count " + count.name()
                        + ", which has windows of " + Durations.format(count.window())
                        + "; the nearest range that cuts none is " + optionsFor(nearestRange(List.of()))
                        + (counts().size() > 1 ? ", or choose other counts with --count" : ""));
            }
        }
        return Optional.empty();
    }

    /** The shortest range that holds this one and cuts no window of the counts or of these limits. */
    public TimeSpan nearestRange(List<Limit> limits) {
        if (!counts().stream().allMatch(Count::isWindowed)) {
            return TimeSpan.ALL;
        }
        List<Windows> all = Stream.concat(
                        counts().stream().map(this::windowsOf),
                        limits.stream().filter(limit -> !limit.slides()).map(limit -> limit.windows(pipeline.zone())))
                .toList();
        TimeSpan nearest = range;
        for (int widenings = 0; widenings < MOST_WIDENINGS; widenings++) {
            TimeSpan before = nearest;
            nearest = all.stream().map(windows -> windows.around(before)).reduce(before, TimeSpan::extendedTo);
            if (nearest.equals(before)) {
                return nearest;
            }
        }
        return TimeSpan.ALL;
    }

    /** A range as a user would type it. */
    public String optionsFor(TimeSpan span) {
        return span.asOptions(pipeline.zone());
    }

    /** Whether the range touches this window of a limit while it is still open. */
    public boolean touchesOpen(Limit limit, long window) {
        return limit.isOpen(window, pipeline.zone(), now)
                && range.overlaps(limit.windows(pipeline.zone()).startingAt(window));
    }

    /** Whether a recount of every count replaces this window of a limit. A closed one must lie wholly in the range. */
    public boolean replaces(Limit limit, long window) {
        return touchesOpen(limit, window)
                || replacedTimes().contains(limit.windows(pipeline.zone()).startingAt(window));
    }

    private Stream<Table> tablesOfRules() {
        return pipeline.needs().fieldsOfRules().flatMap(pipeline.fieldGraph()::tablesBehind);
    }

    private Windows windowsOf(Count count) {
        return new Windows(count.window(), pipeline.zone());
    }
}
