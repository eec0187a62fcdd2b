package dev.clicksieve.application.cycle;

import dev.clicksieve.application.evaluation.Packed;
import dev.clicksieve.application.evaluation.PlainEvaluator;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.domain.limit.LimitedClick;
import dev.clicksieve.domain.reference.Reference;
import java.time.Duration;
import java.util.List;

/** Runs a batch in the calling thread with the plain functions, for dry runs and tests. */
public record LocalExecutor(Batch<Reference> batch) implements BatchExecutor {
    /** Plans and runs one batch. Returns false if there was none. */
    public static boolean step(BatchLoop<Reference> loop) {
        return loop.plan().map(batch -> loop.run(new LocalExecutor(batch))).isPresent();
    }

    /** Runs batches until there is none. Where a real run would wait and try again, this throws. */
    public static void runAll(BatchLoop<Reference> loop) {
        for (boolean hasRun = true; hasRun; ) {
            hasRun = step(loop);
            if (!loop.hasEnded(Duration.ZERO) && !loop.trouble().isEmpty()) {
                throw new Outage(loop.trouble());
            }
        }
    }

    @Override
    public List<Packed<List<LimitedClick>>> limitKeys(PartProcessor processor) {
        return batch.parts().stream()
                .map(part -> processor.limitKeys(PlainEvaluator.ofLines(part.slices()), batch.references()))
                .toList();
    }

    @Override
    public BatchResult results(PartProcessor processor, List<LimitDecisions> decisions) {
        return batch.parts().stream()
                .map(part -> processor.result(
                        part.number(),
                        PlainEvaluator.ofLines(part.slices()),
                        batch.references(),
                        decisions.stream().skip(part.number()).findFirst()))
                .reduce((some, others) -> some.merge(others, processor.maxCells()))
                .orElseThrow();
    }
}
