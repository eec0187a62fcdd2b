package dev.clicksieve.application.cycle;

import dev.clicksieve.application.commit.FakeCommitter;
import dev.clicksieve.application.evaluation.Batch;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.BatchResult;
import dev.clicksieve.application.evaluation.BatchTask;
import dev.clicksieve.application.evaluation.ClickTimes;
import dev.clicksieve.application.evaluation.Packed;
import dev.clicksieve.application.evaluation.SliceReport;
import dev.clicksieve.application.join.JoinChanges;
import dev.clicksieve.application.limit.LimitChanges;
import dev.clicksieve.application.port.FakeSource;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.sieve.Breakdown;
import dev.clicksieve.domain.sieve.Tally;
import dev.clicksieve.domain.time.TimeSpan;
import java.util.List;
import java.util.Map;

/** Counts some lines, whose clicks all have one time. */
record FakeExecutor(long lines, Map<String, Evidence> evidence) implements BatchExecutor {
    static final TimeSpan CLICK_TIMES = TimeSpan.ofSecond(1000);

    static FakeExecutor of(long lines) {
        return new FakeExecutor(lines, Map.of());
    }

    static FakeExecutor of(Batch<?> batch) {
        return of(batch.parts().stream()
                .mapToLong(part -> FakeSource.linesIn(part.slices()))
                .sum());
    }

    @Override
    public Executed execute(BatchTask task, LimitStore store) {
        Tally tally = new Tally(FakeCommitter.counted(lines), Breakdown.EMPTY, Map.of());
        SliceReport report = new SliceReport(lines, List.of(), List.of(new ClickTimes(0, 0, CLICK_TIMES)));
        BatchResult.OfPart part =
                new BatchResult.OfPart(List.of(report), List.of(), List.of(lines + " lines"), "", evidence);
        return new Executed(
                BatchResult.of(0, Packed.of(tally, task.maxCells()), part), LimitChanges.NONE, JoinChanges.NONE);
    }
}
