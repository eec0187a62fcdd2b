package dev.clicksieve.domain.time;

import dev.clicksieve.domain.Api;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Windows of one length that start on round times of a zone's clocks, each named by its start in epoch seconds. On a
 * day when the clocks change, a window is shorter or longer to stay aligned. Whole weeks start on Monday.
 */
@Api
public record Windows(Duration length, ZoneId zone) implements Serializable {
    /** A length that is a multiple of this stands for so many calendar months, counted from a January. */
    public static final Duration MONTH = ChronoUnit.MONTHS.getDuration();

    /** This length stands for one window that holds all times. It is named by the epoch. */
    public static final Duration EVER = Duration.ofDays(3_650_000);

    private static final long DAY = 86_400;
    private static final long FIRST_MONDAY = 4;
    private static final int MOST_BUCKETS = 120;
    private static final List<Duration> BUCKET_LENGTHS = Stream.of(
                    "5s 10s 30s 1m 2m 5m 10m 15m 30m 1h 2h 3h 6h 12h 1d 7d 1mo 3mo 12mo".split(" ", -1))
            .map(length -> Durations.parseWindow(length).orElseThrow())
            .toList();

    /** The start of the window that holds this second. */
    public long startOf(long second) {
        long size = length.toSeconds();
        if (length.equals(EVER)) {
            return 0;
        }
        if (size % MONTH.toSeconds() == 0) {
            LocalDate date = LocalDate.ofInstant(Instant.ofEpochSecond(second), zone);
            long intoWindow = Math.floorMod(date.getLong(ChronoField.PROLEPTIC_MONTH), size / MONTH.toSeconds());
            return date.withDayOfMonth(1)
                    .minusMonths(intoWindow)
                    .atStartOfDay(zone)
                    .toEpochSecond();
        }
        if (size % DAY == 0) {
            long days = size / DAY;
            long day = LocalDate.ofInstant(Instant.ofEpochSecond(second), zone).toEpochDay();
            long first = day - Math.floorMod(day - (days % 7 == 0 ? FIRST_MONDAY : 0), days);
            return LocalDate.ofEpochDay(first).atStartOfDay(zone).toEpochSecond();
        }
        long offset = zone.getRules().getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
        long start = second - Math.floorMod(second + offset, size);
        ZoneOffsetTransition change = zone.getRules().previousTransition(Instant.ofEpochSecond(second + 1));
        if (change == null || change.toEpochSecond() <= start) {
            return start;
        }
        long at = change.toEpochSecond();
        long lastBefore = at - 1 + change.getOffsetBefore().getTotalSeconds();
        boolean skippedAStart = Math.floorDiv(lastBefore, size) < Math.floorDiv(at + offset, size);
        return skippedAStart ? at : startOf(at - 1);
    }

    /** The start of the window after the one that starts here. */
    public long after(long start) {
        long probe = start + length.toSeconds();
        if (length.equals(EVER)) {
            return probe;
        }
        while (startOf(probe) <= start) {
            probe += Math.min(length.toSeconds(), 3600);
        }
        long next = startOf(probe);
        while (startOf(next - 1) > start) {
            next = startOf(next - 1);
        }
        return next;
    }

    /** Whether the windows are of several days, and no calendar shows where they start, as with those of 30 days. */
    public boolean startOnOddDays() {
        long size = length.toSeconds();
        return size % MONTH.toSeconds() == 0
                ? 12 % (size / MONTH.toSeconds()) != 0
                : size > DAY && size != 7 * DAY && !length.equals(EVER);
    }

    /** The window that starts here. */
    public TimeSpan startingAt(long start) {
        return length.equals(EVER) ? TimeSpan.ALL : new TimeSpan(start, after(start));
    }

    /** The shortest span of whole windows that holds this one. */
    public TimeSpan around(TimeSpan span) {
        return new TimeSpan(
                span.hasStart() ? startingAt(startOf(span.from())).from() : span.from(),
                span.hasEnd() ? startingAt(startOf(span.to() - 1)).to() : span.to());
    }

    /**
     * Cuts the windows that a bounded span touches into few enough buckets for a chart. Each is one or more whole
     * windows, and starts on a round time where it can.
     */
    public List<TimeSpan> buckets(TimeSpan span) {
        TimeSpan whole = around(span);
        long shortest = Math.max(length.toSeconds(), (whole.to() - whole.from()) / MOST_BUCKETS);
        Windows round = new Windows(
                Stream.concat(Stream.of(length), BUCKET_LENGTHS.stream())
                        .filter(other -> other.toSeconds() >= shortest
                                && (other.toSeconds() % length.toSeconds() == 0 || other.toDays() > 1))
                        .findFirst()
                        .orElseGet(() -> MONTH.multipliedBy(
                                12 * (1 + shortest / MONTH.multipliedBy(12).toSeconds()))),
                zone);
        List<TimeSpan> buckets = new ArrayList<>();
        for (long from = whole.from(), to; from < whole.to(); from = to) {
            to = Math.min(whole.to(), after(startOf(round.after(round.startOf(from)) - 1)));
            buckets.add(new TimeSpan(from, to));
        }
        return buckets;
    }
}
