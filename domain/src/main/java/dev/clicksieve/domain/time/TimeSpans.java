package dev.clicksieve.domain.time;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A set of click times in bounded room. Where it would need more than {@link #MOST} spans, it fills its narrowest gaps,
 * so it may hold more times than were added, but never fewer.
 *
 * @param spans in order, with a gap between each and the next
 */
public record TimeSpans(List<TimeSpan> spans) {
    public static final TimeSpans NONE = new TimeSpans(List.of());
    static final int MOST = 32;

    public static TimeSpans of(TimeSpan span) {
        return of(List.of(span));
    }

    public static TimeSpans of(Collection<TimeSpan> spans) {
        List<TimeSpan> apart = join(
                spans.stream()
                        .filter(span -> !span.isEmpty())
                        .sorted(Comparator.comparingLong(TimeSpan::from))
                        .toList(),
                0);
        return new TimeSpans(apart.size() <= MOST ? apart : join(apart, widestGapToFill(apart)));
    }

    public TimeSpans plus(TimeSpans other) {
        return of(Stream.concat(spans.stream(), other.spans.stream()).toList());
    }

    public TimeSpans minus(TimeSpan removed) {
        return removed.isEmpty()
                ? this
                : within(new TimeSpan(Long.MIN_VALUE, removed.from()))
                        .plus(within(new TimeSpan(removed.to(), Long.MAX_VALUE)));
    }

    public TimeSpans within(TimeSpan range) {
        return of(spans.stream().map(range::intersection).toList());
    }

    public TimeSpans within(TimeSpans ranges) {
        return of(ranges.spans.stream()
                .flatMap(range -> within(range).spans.stream())
                .toList());
    }

    public TimeSpans map(UnaryOperator<TimeSpan> function) {
        return of(spans.stream().map(function).toList());
    }

    public boolean overlaps(TimeSpan range) {
        return spans.stream().anyMatch(range::overlaps);
    }

    /** The second after the latest time, or the least {@code long} if there is none. */
    public long end() {
        return spans.isEmpty() ? Long.MIN_VALUE : spans.get(spans.size() - 1).to();
    }

    private static long widestGapToFill(List<TimeSpan> apart) {
        return IntStream.range(1, apart.size())
                .mapToLong(i -> apart.get(i).from() - apart.get(i - 1).to())
                .sorted()
                .toArray()[apart.size() - MOST - 1];
    }

    private static List<TimeSpan> join(List<TimeSpan> sorted, long widestGap) {
        List<TimeSpan> joined = new ArrayList<>();
        for (TimeSpan span : sorted) {
            int last = joined.size() - 1;
            if (last >= 0
                    && (span.from() <= joined.get(last).to()
                            || span.from() - joined.get(last).to() <= widestGap)) {
                joined.set(last, joined.get(last).extendedTo(span));
            } else {
                joined.add(span);
            }
        }
        return List.copyOf(joined);
    }
}
