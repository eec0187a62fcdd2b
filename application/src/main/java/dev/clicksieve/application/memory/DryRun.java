package dev.clicksieve.application.memory;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.books.HashNames;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.LocalExecutor;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.domain.reference.Reference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Runs a sample through a job's real lists and tables, and counts it in memory. Nothing is written anywhere. */
public final class DryRun {
    /** For a dry run that only loads the lists and tables. */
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
        Job dry = Job.of(real.pipeline(), () -> new Overlay(scratch, provider.open()))
                .withFiles(real.files())
                .withClock(real.clock())
                .withNotices(real.notices());
        try (BatchLoop<Reference> loop = new BatchLoop<>(dry, sample, new Broadcaster.Local(containers), () -> 1)) {
            do {
                LocalExecutor.runAll(loop);
            } while (!loop.hasEnded(Duration.ofMillis(10)));
        }
        return new Results(dry.withStore(scratch));
    }

    /**
     * Takes stored lists and tables, and what the latest run said of list files, from the real store, and writes
     * nothing there.
     */
    private record Overlay(Store scratch, Store real) implements Store {
        private Store of(String hash) {
            return HashNames.isResult(hash) && !hash.equals(HashNames.RUN) ? scratch : real;
        }

        @Override
        public List<List<byte[]>> get(List<Fields> wanted) {
            return wanted.stream()
                    .map(fields -> of(fields.hash()).get(List.of(fields)).get(0))
                    .toList();
        }

        @Override
        public Map<String, String> entries(String hash) {
            return of(hash).entries(hash);
        }

        @Override
        public void scan(String hash, BiConsumer<byte[], byte[]> visitor) {
            of(hash).scan(hash, visitor);
        }

        @Override
        public boolean has(String hash) {
            return of(hash).has(hash);
        }

        @Override
        public List<Long> sizes(List<String> hashes) {
            return hashes.stream()
                    .map(hash -> of(hash).sizes(List.of(hash)).get(0))
                    .toList();
        }

        @Override
        public Set<String> hashes() {
            return scratch.hashes();
        }

        @Override
        public boolean apply(Changes changes) {
            return scratch.apply(changes);
        }

        @Override
        public void close() {
            real.close();
        }
    }
}
