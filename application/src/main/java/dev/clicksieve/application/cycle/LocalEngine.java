package dev.clicksieve.application.cycle;

import dev.clicksieve.application.port.Outage;
import dev.clicksieve.domain.limit.Verdicts;
import dev.clicksieve.domain.reference.Reference;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Runs batches in the calling thread, for dry runs and tests. */
public final class LocalEngine {
    private LocalEngine() {}

    /** Plans and runs one batch. Returns false if there was none. */
    public static boolean step(BatchLoop<Reference> loop) {
        Optional<Batch<Reference>> planned = loop.plan();
        planned.ifPresent(batch -> {
            try {
                loop.commit(sieve(batch, loop));
            } catch (RuntimeException e) {
                loop.drop(e);
            }
        });
        return planned.isPresent();
    }

    /** Runs batches until there is none. Where a real run would wait and try again, this throws. */
    public static void runDry(BatchLoop<Reference> loop) {
        for (boolean ran = true; ran; ) {
            ran = step(loop);
            if (!loop.hasEnded(Duration.ZERO) && !loop.trouble().isEmpty()) {
                throw new Outage(loop.trouble());
            }
        }
    }

    private static BatchResult sieve(Batch<Reference> batch, BatchLoop<Reference> loop) {
        PartProcessor processor = batch.processor();
        List<Verdicts> verdicts = processor.hasLimits()
                ? loop.rule(batch.parts().stream()
                        .map(part -> processor.claims(part, batch.references()))
                        .toList())
                : Collections.nCopies(batch.parts().size(), Verdicts.NONE);
        return batch.parts().stream()
                .map(part -> processor.outcome(part, batch.references(), verdicts.get(part.number())))
                .reduce((some, others) -> some.merge(others, processor.maxCells()))
                .orElseThrow();
    }
}
