package dev.clicksieve.application.memory;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.Services;
import dev.clicksieve.application.commit.Repetition;
import dev.clicksieve.application.commit.RunStore;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.LocalRun;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.refresh.CurrentReferences;
import dev.clicksieve.domain.reference.Reference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a sample through a job's real lists and tables, and counts it in memory. Nothing is written anywhere. */
public final class DryRun {
    /** An empty source, for a dry run that only loads the lists and tables. */
    public static final Source NO_LINES = new Source() {
        @Override
        public void resume(Map<String, String> position) {}

        @Override
        public Plan plan(Budget budget) {
            return new Plan(List.of(), Map.of(), 0, true, Optional.empty());
        }

        @Override
        public void close() {}
    };

    private DryRun() {}

    /** Reads a source that was opened to be drained, to its end. */
    public static Results of(Job real, Source sample, Containers containers) {
        MemoryStore scratch = new MemoryStore();
        Store.Provider provider = real.store();
        Store.Provider overlay =
                () -> Services.load(RunStore.Opener.class, "storage").overlay(scratch, provider.open());
        Job dry = Job.of(real.pipeline(), overlay)
                .withFiles(real.files())
                .withClock(real.clock())
                .withNotices(real.notices())
                // The real run's heartbeat shows through the overlay, but only the scratch store is taken over.
                .withOptions(RunOptions.NONE.takingOver());
        // Only the lists and tables see the real witness, which they read and never write.
        Job witnessed = real.witness().map(dry::withWitness).orElse(dry);
        Broadcaster<Reference> local = new Broadcaster.Local(containers);
        try (var loop = new BatchLoop<>(
                dry, sample, state -> CurrentReferences.of(witnessed, state, local), () -> 1, Repetition.NONE)) {
            do {
                LocalRun.runAll(loop);
            } while (!loop.hasEnded(Duration.ofMillis(10)));
        }
        return new Results(dry.withStore(scratch));
    }
}
