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
    public static boolean step(Cycle<Reference> cycle) {
        Optional<Batch<Reference>> planned = cycle.plan();
        planned.ifPresent(batch -> {
            try {
                cycle.commit(sieve(batch, cycle));
            } catch (RuntimeException e) {
                cycle.drop(e);
            }
        });
        return planned.isPresent();
    }

    /** Runs batches until there is none. Where a real run would wait and try again, this throws. */
    public static void runDry(Cycle<Reference> cycle) {
        for (boolean ran = true; ran; ) {
            ran = step(cycle);
            if (!cycle.hasEnded(Duration.ZERO) && !cycle.trouble().isEmpty()) {
                throw new Outage(cycle.trouble());
            }
        }
    }

    private static Outcome sieve(Batch<Reference> batch, Cycle<Reference> cycle) {
        Task task = batch.task();
        List<Verdicts> verdicts = task.hasLimits()
                ? cycle.rule(batch.parts().stream()
                        .map(part -> task.claims(part, batch.references()))
                        .toList())
                : Collections.nCopies(batch.parts().size(), Verdicts.NONE);
        return batch.parts().stream()
                .map(part -> task.outcome(part, batch.references(), verdicts.get(part.number())))
                .reduce((some, others) -> some.merge(others, task.maxCells()))
                .orElseThrow();
    }
}
