package dev.clicksieve.application.cycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.Surroundings;
import dev.clicksieve.application.commit.FakeCommitter;
import dev.clicksieve.application.commit.FakeRunStore;
import dev.clicksieve.application.evaluation.Batch;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.port.FakeSource;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.domain.reference.Reference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** While a source has a backlog, each batch is read during the commit of the one before. */
class ReadingAheadTest {
    private final Surroundings around = new Surroundings();
    private final FakeRunStore store = new FakeRunStore();
    private final FakeCommitter committer = store.committer;
    private final FakeSource source = new FakeSource("files a.log", 25);
    private final BatchLoop<Reference> loop = loopOf(store, source);

    private BatchLoop<Reference> loopOf(FakeRunStore into, FakeSource from) {
        from.plansAhead = true;
        from.mostLinesOfAPlan = 10;
        Job job = around.job(Surroundings.words()).withStore(into);
        return new BatchLoop<>(job, from, new Broadcaster.Local(Containers.PLAIN), () -> 1);
    }

    private static long step(BatchLoop<Reference> loop) {
        return loop.plan().map(batch -> loop.run(FakeExecutor.of(batch))).orElse(0L);
    }

    /** Has another thread read the next batch during the next commit, and gives the lines that it commits. */
    private CompletableFuture<Long> readDuringTheNextCommit() {
        CompletableFuture<Long> committed = new CompletableFuture<>();
        CountDownLatch isRead = new CountDownLatch(1);
        committer.duringACommit = () -> {
            committer.duringACommit = () -> {};
            var unused = committed.completeAsync(() -> {
                FakeExecutor executor = FakeExecutor.of(loop.plan().orElseThrow());
                return loop.run((task, limits) -> {
                    isRead.countDown();
                    return executor.execute(task, limits);
                });
            });
            Uninterruptibles.awaitUninterruptibly(isRead);
        };
        return committed;
    }

    @Test
    void theNextBatchIsReadDuringACommitAndCommittedAfterIt() {
        CompletableFuture<Long> second = readDuringTheNextCommit();

        assertThat(List.of(step(loop), second.join(), step(loop))).containsExactly(10L, 10L, 5L);
        assertThat(committer.commits).extracting(commit -> commit.id().number()).containsExactly(1L, 2L, 3L);
        assertThat(source.resumedAt).containsExactly(Map.of());
    }

    @Test
    void aTickThatComesDuringABatchWaitsForTheNextOneWhileItHasPatience() {
        Batch<Reference> first = loop.plan().orElseThrow();
        assertThat(loop.plan(Duration.ofMillis(1))).isEmpty();

        var patient = CompletableFuture.supplyAsync(() -> loop.plan(Duration.ofDays(1)));
        assertThat(loop.run(FakeExecutor.of(first))).isEqualTo(10);

        assertThat(loop.run(FakeExecutor.of(patient.join().orElseThrow()))).isEqualTo(10);
    }

    @Test
    void aFailedCommitTakesTheNextBatchWithItAndIsReportedOnce() {
        CompletableFuture<Long> second = readDuringTheNextCommit();
        committer.faults.add(new Outage("the store is away"));

        assertThat(List.of(step(loop), second.join())).containsExactly(0L, 0L);
        assertThat(around.notices).containsExactly("the store is away; trying again");

        around.clock.advanceSeconds(1);

        assertThat(List.of(step(loop), step(loop), step(loop))).containsExactly(10L, 10L, 5L);
    }

    @Test
    void aBatchThatWasReadAheadIsDroppedIfTheStoreHasMovedBeforeItsTurn() {
        step(loop);
        committer.goBackTo(4, FakeSource.at(4));

        assertThat(List.of(step(loop), step(loop))).containsExactly(0L, 10L);
        assertThat(committer.position).isEqualTo(FakeSource.at(14));
    }

    @Test
    void aSourceThatFailsToPlanAheadCostsTheCommitNothing() {
        Batch<Reference> first = loop.plan().orElseThrow();
        source.fault = Optional.of(new Outage("the log is away"));

        assertThat(loop.run(FakeExecutor.of(first))).isEqualTo(10);
        assertThat(around.notices).isEmpty();

        source.fault = Optional.empty();

        assertThat(List.of(step(loop), step(loop))).containsExactly(10L, 5L);
    }

    @Test
    void closingTheLoopReleasesABatchWhoseTurnWillNeverCome() {
        CompletableFuture<Long> second = readDuringTheNextCommit();
        Runnable readAhead = committer.duringACommit;
        committer.duringACommit = () -> {
            readAhead.run();
            throw new OutOfMemoryError();
        };
        assertThatThrownBy(() -> step(loop)).isInstanceOf(OutOfMemoryError.class);

        loop.close();

        assertThat(second).succeedsWithin(Duration.ofMinutes(1)).isEqualTo(0L);
    }

    @Test
    void aStopWaitsForTheBatchThatIsBeingReadAndPlansNoOther() {
        step(loop);
        loop.stop();

        assertThat(loop.hasEnded(Duration.ZERO)).isFalse();
        assertThat(List.of(step(loop), step(loop))).containsExactly(10L, 0L);
        assertThat(loop.hasEnded(Duration.ZERO)).isTrue();
    }

    @Property(seed = "26", tries = 200)
    void everyLineIsCommittedOnceAndTheSourceIsNeverToldMore(@ForAll long seed) {
        Random random = new Random(seed);
        FakeRunStore fresh = new FakeRunStore();
        FakeSource log = new FakeSource("files a.log", 0);
        BatchLoop<Reference> own = loopOf(fresh, log);
        long written = 0;
        long highest = 0;
        for (int round = 0; round < 30 || own.ledger().read() < log.lines || fresh.committer.hasMoved; round++) {
            written += round < 30 ? random.nextInt(20) : 0;
            log.lines = written;
            switch (round < 30 ? random.nextInt(9) : -1) {
                case 0 -> fresh.committer.faults.add(new Outage("away"));
                case 1 -> fresh.committer.hasMoved = true;
                case 2 -> fresh.committer.goBackTo(0, Map.of());
                case 3 -> own.plan().ifPresent(batch -> own.drop(new Outage("an executor is away")));
                default -> {}
            }
            step(own);
            around.clock.advanceSeconds(2);
            highest = Math.max(highest, own.ledger().read());

            assertThat(log.committedUpTo).isLessThanOrEqualTo(highest);
            assertThat(fresh.committer.position.getOrDefault(FakeSource.MARK, "0"))
                    .isEqualTo(String.valueOf(own.ledger().read()));
        }
    }
}
