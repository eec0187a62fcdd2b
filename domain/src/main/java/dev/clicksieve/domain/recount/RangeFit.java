package dev.clicksieve.domain.recount;

import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeText;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.domain.time.Windowing;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Says whether a recount's range cuts through a window, and proposes one that does not. */
public record RangeFit(RecountScope scope) {
    /** Windows such as weeks and months may share a boundary only after years, so the search for one is cut off. */
    private static final int MOST_WIDENINGS = 100;

    /** Says why the range cannot be used, if it cuts through a window of a count or holds none that is kept. */
    public Optional<String> rangeError() {
        if (scope.replacedTimes().isEmpty()) {
            return Optional.of(
                    "every window of the range is past its count's keep; lengthen keep to bring those windows back");
        }
        for (Count count : scope.counts()) {
            if (!count.isWindowed() && !scope.range().equals(TimeSpan.ALL)) {
                return Optional.of(
                        "count " + count.name()
                                + " has no windows, so a range would cut through it; leave out --from and --to, or choose other counts with --count");
            } else if (count.isWindowed()
                    && !around(scope.range(), scope.windowingOf(count)).equals(scope.range())) {
                return Optional.of("the range cuts through a window of count " + count.name()
                        + ", which has windows of " + Durations.format(count.window())
                        + "; the nearest range that cuts none is " + optionsFor(nearestRange(List.of()))
                        + (scope.counts().size() > 1 ? ", or choose other counts with --count" : ""));
            }
        }
        return scope.adjustedLimits().stream()
                .filter(limit -> !around(
                                scope.range(), limit.days(scope.pipeline().zone()))
                        .equals(scope.range()))
                .findFirst()
                .map(limit -> "the range cuts through a day, and limit " + limit.name()
                        + " knows what was used only by whole days; the nearest range that cuts none is "
                        + optionsFor(nearestRange(List.of())));
    }

    /** The shortest range that holds this one, and cuts no window of the counts or of those limits in the counts' zone. */
    public TimeSpan nearestRange(List<Limit> limits) {
        if (!scope.counts().stream().allMatch(Count::isWindowed)) {
            return TimeSpan.ALL;
        }
        Stream<Windowing> ofLimits = windowingsOf(limits)
                .filter(limit ->
                        scope.asked().allMatch(count -> count.rule().zone().equals(limit.zone())));
        List<Windowing> all = Stream.of(
                        scope.counts().stream().map(scope::windowingOf),
                        ofLimits,
                        scope.adjustedLimits().stream()
                                .map(limit -> limit.days(scope.pipeline().zone())))
                .flatMap(some -> some)
                .toList();
        TimeSpan nearest = scope.range();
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
        Windowing own = limit.windowing(scope.pipeline().zone());
        return widenedTo(windows.stream().map(start -> Reach.ofWindow(own, start)))
                .nearestRange(List.of(limit));
    }

    /** The shortest range that fits, and holds some clicks with all others in their windows of the limits. */
    public static TimeSpan rangeAround(TimeSpan clickTimes, Pipeline pipeline) {
        RangeFit none = new RangeFit(new RecountScope(pipeline, Set.of(), TimeSpan.NONE, Instant.EPOCH));
        Reach clicks = new Reach(none.scope.pipelinesClocks(), clickTimes);
        Stream<Reach> ofLimits = none.windowingsOf(pipeline.limits())
                .map(limit -> new Reach(limit, limit.windows().around(clicks.under(limit))));
        return none.widenedTo(Stream.concat(Stream.of(clicks), ofLimits)).nearestRange(pipeline.limits());
    }

    /** A range as a user would type it. */
    public String optionsFor(TimeSpan span) {
        return span.asOptions(this::textOf);
    }

    /** The start of the scope's range, or empty text if it has none. */
    public String fromText() {
        return scope.range().hasStart() ? textOf(scope.range().from()) : "";
    }

    public String toText() {
        return scope.range().hasEnd() ? textOf(scope.range().to()) : "";
    }

    /** A bound has no offset if it also means other clocks than the pipeline's. */
    private String textOf(long bound) {
        ZoneId zone = scope.pipeline().zone();
        return scope.asked().allMatch(count -> count.rule().zone().equals(WindowZone.OF_THE_PIPELINE))
                ? TimeText.ofSecond(bound, zone)
                : TimeText.local(bound, zone);
    }

    /** Widens the range until each count has these clicks in it: their window times under the count, as a range. */
    private RangeFit widenedTo(Stream<Reach> clicks) {
        TimeSpan wider = clicks.flatMap(
                        some -> scope.asked().map(Reach::rule).map(count -> count.rangeOf(some.under(count))))
                .reduce(scope.range(), TimeSpan::extendedTo);
        return new RangeFit(new RecountScope(scope.pipeline(), scope.chosen(), wider, scope.now()));
    }

    private static TimeSpan around(TimeSpan range, Windowing rule) {
        return rule.rangeOf(rule.windows().around(rule.inRange(range)));
    }

    private Stream<Windowing> windowingsOf(List<Limit> limits) {
        return limits.stream()
                .filter(limit -> !limit.slides() && !limit.isForEver())
                .map(limit -> limit.windowing(scope.pipeline().zone()));
    }
}
