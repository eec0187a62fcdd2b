package dev.clicksieve.storage.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.LocalRun;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.state.LimitedClicks;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random joins on random logs, however those are cut into batches. */
class JoinedRunsTest {
    private static final long FAR = 30 * 86_400;

    @Property(seed = "30", tries = 80)
    void aDrainEqualsTheModelThroughRestartsAndRollbacks(@ForAll long seed) {
        Random random = new Random(~seed);
        RandomJoins job = new RandomJoins(seed);
        Map<String, List<RandomJoins.Line>> logs = new TreeMap<>();
        for (int left = 20 + random.nextInt(130), most = 1 + random.nextInt(3); left > 0; left--) {
            write(job, "log" + random.nextInt(most), logs);
        }

        MemoryStore saved = new MemoryStore();
        for (boolean hasEnded = false; !hasEnded; ) {
            try (BatchLoop<Reference> loop = job.start(true)) {
                for (int left = 1 + random.nextInt(12); left > 0; left--) {
                    LocalRun.step(loop);
                }
                assertThat(loop.trouble()).isEmpty();
                hasEnded = loop.hasEnded(Duration.ZERO);
            }
            assertThat(job.status().ledger().balances()).isTrue();
            boolean goesBack = !hasEnded && random.nextInt(5) == 0;
            LimitedClicks.copy(goesBack ? saved : job.store, goesBack ? job.store : saved);
        }

        assertThat(job.results()).containsExactlyInAnyOrderElementsOf(new JoinModel(job, logs.values()).results);
        assertThat(job.status().ledger().waiting()).isZero();
        assertThat(job.recount(TimeSpan.ALL, false)).isEmpty();
    }

    @Property(seed = "30", tries = 25)
    void aRecountRepeatsALiveRunAndReorderingGivesWhatADrainWould(@ForAll long seed) {
        Random random = new Random(~seed);
        RandomJoins job = new RandomJoins(seed);
        Map<String, List<RandomJoins.Line>> logs = new TreeMap<>();
        job.now = RandomJoins.MIDNIGHT.minusSeconds(20 - random.nextInt(15));
        long midnight = RandomJoins.MIDNIGHT.getEpochSecond();

        for (int run = 0; run < 3; run++) {
            try (BatchLoop<Reference> loop = job.start(false)) {
                for (int step = 0; step < 25; step++) {
                    for (int left = random.nextInt(3) > 0 ? 0 : random.nextInt(12); left > 0; left--) {
                        write(job, "log" + random.nextInt(2), logs);
                    }
                    job.now = job.now.plusMillis(random.nextInt(1600));
                    job.logs.isDown = random.nextInt(job.logs.isDown ? 2 : 12) == 0;
                    LocalRun.step(loop);
                }
                assertThat(loop.trouble()).isEmpty();
            }
            Ledger ledger = job.status().ledger();
            assertThat(job.recount(
                            random.nextBoolean()
                                    ? TimeSpan.ALL
                                    : new TimeSpan(midnight - 2 * 86_400, midnight + FAR + 3 * 86_400),
                            false))
                    .isEmpty();
            assertThat(job.status().ledger()).isEqualTo(ledger);
        }
        job.logs.isDown = false;
        try (BatchLoop<Reference> loop = job.start(false)) {
            LocalRun.runAll(loop);
            job.now = job.now.plusSeconds(600);
            LocalRun.runAll(loop);
        }

        assertThat(job.results())
                .hasSize(logs.values().stream().mapToInt(List::size).sum());
        assertThat(job.recount(TimeSpan.ALL, false)).isEmpty();
        job.recount(TimeSpan.ALL, true);
        assertThat(job.results()).containsExactlyInAnyOrderElementsOf(new JoinModel(job, logs.values()).results);
        assertThat(job.recount(TimeSpan.ALL, false)).isEmpty();
    }

    private static void write(RandomJoins job, String log, Map<String, List<RandomJoins.Line>> logs) {
        RandomJoins.Line line = job.nextLine();
        logs.computeIfAbsent(log, unused -> new ArrayList<>()).add(line);
        job.logs.append(log, line.text());
    }
}
