package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.ClickTimes;
import dev.clicksieve.application.evaluation.SliceReport;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.engine.page.Fates;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.vector.TimeVector;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;

/** Gathers the report of one slice after another: the times of its clicks, and its latest rejected lines. */
final class SliceReporter {
    /** A longer line is cut short at once, so that the rejects take little memory. */
    private static final int LONGEST_KEPT_LINE = 4096;

    private final Page page;
    private final long[] millis;
    private final ClickTimes.Builder times = new ClickTimes.Builder();
    private final Deque<Supplier<Reject>> latest = new ArrayDeque<>();

    SliceReporter(Page page, TimeVector times) {
        this.page = page;
        this.millis = times.millis;
    }

    /** Takes a page whose rows have their fates. */
    void add(Selection timed) {
        addTimes(timed);
        if (page.hasRejects()) {
            Selection rejected = page.everyRow().withFate(Fates.skippedBy(0) + 1, Fates.NO_RECORD - 1);
            for (int nth = Math.max(0, rejected.size - Reject.KEPT); nth < rejected.size; nth++) {
                addReject(rejected.rows[nth]);
            }
        }
    }

    SliceReport take(long lines) {
        SliceReport report =
                new SliceReport(lines, latest.stream().map(Supplier::get).toList(), times.take());
        latest.clear();
        return report;
    }

    /** Most pages lie within one hour, and then only their earliest and latest times matter. */
    private void addTimes(Selection timed) {
        long earliest = Long.MAX_VALUE;
        long last = Long.MIN_VALUE;
        for (int nth = 0; nth < timed.size; nth++) {
            earliest = Math.min(earliest, millis[timed.rows[nth]]);
            last = Math.max(last, millis[timed.rows[nth]]);
        }
        if (ClickTimes.hourOf(earliest) == ClickTimes.hourOf(last)) {
            times.add(earliest, page.offset(timed.rows[0]));
            times.add(last, page.offset(timed.rows[timed.size - 1]));
        } else {
            timed.forEach(row -> times.add(millis[row], page.offset(row)));
        }
    }

    private void addReject(int row) {
        Page.Rejected rejected = page.rejection(row);
        Place place = page.place(row);
        String line = page.line(row);
        long number = page.number(row);
        Supplier<Reject> reject = () -> rejected.asFate(place, line).toReject(number);
        latest.add(line.length() <= LONGEST_KEPT_LINE ? reject : constant(reject.get()));
        if (latest.size() > Reject.KEPT) {
            latest.remove();
        }
    }

    private static Supplier<Reject> constant(Reject reject) {
        return () -> reject;
    }
}
