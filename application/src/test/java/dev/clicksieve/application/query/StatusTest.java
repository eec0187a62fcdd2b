package dev.clicksieve.application.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.commit.FakeCommitter;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.heartbeat.RunIdentity;
import dev.clicksieve.application.heartbeat.Throughput;
import dev.clicksieve.application.port.SourceStatus;
import dev.clicksieve.application.port.TestClock;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.text.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatusTest {
    private static final Instant NOW = TestClock.START;

    private Heartbeat.Phase phase = Heartbeat.Phase.RUNNING;
    private long silentSeconds;
    private String trouble = "";
    private Optional<String> writeRefusal = Optional.empty();
    private Optional<Instant> lastCommit = Optional.empty();
    private List<SourceStatus> sources = List.of(new SourceStatus("", 0, "", null));
    private List<LoadStatus> references = List.of();

    /** The status of a run that reads 1,500 lines and 1,000 bytes a second. */
    private Status status() {
        long backlog = sources.stream().mapToLong(SourceStatus::backlogBytes).sum();
        Throughput throughput = new Throughput(false, backlog, 1500, 1000, "", List.of());
        RunIdentity identity = new RunIdentity("", 1, Map.of());
        return statusOf(
                Ledger.EMPTY,
                Optional.of(new Heartbeat(
                        NOW.minusSeconds(silentSeconds),
                        phase,
                        identity,
                        throughput,
                        sources,
                        List.of(),
                        trouble,
                        List.of())));
    }

    private Status statusOf(Ledger ledger, Optional<Heartbeat> heartbeat) {
        return new Status(
                NOW,
                ledger,
                Map.of(),
                List.of(),
                writeRefusal,
                lastCommit,
                heartbeat,
                references,
                List.of(),
                Map.of("old", 3L),
                List.of());
    }

    private String words() {
        return status().state().label() + ": " + status().detail();
    }

    @Test
    void aStoreWithoutAHeartbeatHasRunOnlyIfItHasLines() {
        assertThat(statusOf(Ledger.EMPTY, Optional.empty()).state()).isEqualTo(Status.State.NEVER_RUN);
        assertThat(statusOf(FakeCommitter.counted(1), Optional.empty()).state()).isEqualTo(Status.State.STOPPED);
    }

    @Test
    void eachGraverCauseHidesTheLesserOnes() {
        List<String> seen = new ArrayList<>(List.of(words()));
        List<Runnable> causes = List.of(
                () -> lastCommit = Optional.of(NOW.minusSeconds(1)),
                () -> sources = List.of(new SourceStatus("", 0, "no broker", null)),
                () -> phase = Heartbeat.Phase.STARTING,
                () -> trouble = "the store is away",
                () -> silentSeconds = 90,
                () -> writeRefusal = Optional.of("it is read-only"),
                () -> phase = Heartbeat.Phase.STOPPED,
                () -> phase = Heartbeat.Phase.FAILED);
        for (Runnable cause : causes) {
            cause.run();
            seen.add(words());
        }

        assertThat(seen)
                .containsExactly(
                        "idle: no line has come yet",
                        "live: 1,500 lines a second",
                        "source-down: no broker",
                        "starting: no batch has been planned yet",
                        "retrying: the store is away",
                        "stopped: last heard from 1m30s ago",
                        "store-refuses: it is read-only; the job cannot report meanwhile, and was last heard from 1m30s ago",
                        "stopped: its process has ended, and the store refuses writes: it is read-only",
                        "failed: the store is away (1m30s ago)");
    }

    @ParameterizedTest
    @CsvSource({"1, IDLE", "2000, LIVE", "2001, CATCHING_UP"})
    void onlyABacklogOfOverTwoSecondsIsCatchingUp(long backlog, Status.State state) {
        sources = List.of(new SourceStatus("", backlog, "", null));

        assertThat(status().state()).isEqualTo(state);
    }

    @Test
    void aSourceThatIsDownShowsUnlessAnotherIsCatchingUp() {
        SourceStatus down = new SourceStatus("app", 9000, "no broker", null);
        sources = List.of(down, new SourceStatus("web", 0, "", null));

        assertThat(words()).isEqualTo("source-down: source app: no broker");

        sources = List.of(down, new SourceStatus("web", 51_000, "", null));

        assertThat(words()).isEqualTo("catching-up: 60.0 kB behind, about 1m left");
    }

    @Test
    void sendersAreNamedBySourceAndAddedUpOnlyWhileTheRunIsAlive() {
        sources = List.of(
                new SourceStatus("app", 0, "", new SourceStatus.SenderCount(0, NOW.minusSeconds(120))),
                new SourceStatus("web", 0, "", new SourceStatus.SenderCount(2, NOW)));

        assertThat(status().detail())
                .endsWith("; source app: no sender has been connected for 2m; source web: 2 senders are connected");
        assertThat(status().json()).containsEntry("senders", 2);

        silentSeconds = 60;

        assertThat(status().json()).doesNotContainKey("senders");
    }

    @Test
    void theJsonLeavesOutWhatIsNotKnown() {
        sources = List.of(new SourceStatus("web", 0, "down", null));
        references = List.of(
                new LoadStatus("list:bots", "", 2, NOW.plusSeconds(9), ""),
                new LoadStatus("table:ads", "v1", 5, NOW.minusSeconds(9), "odd"));

        assertThat(Json.write(status().json()).replace('"', '\''))
                .isEqualTo(
                        "{'read':0,'counted':0,'skipped':0,'blocked':{},'rejected':{},'waiting':0,'observed':{},'expired':{},'unsummed':{},'skipped_by':{},"
                                + "'state':'source-down','detail':'source web: down','backlog_bytes':0,'sources':{'web':{'backlog_bytes':0,'trouble':'down'}},"
                                + "'lists':{'bots':{'size':2,'changed':'2024-01-31T12:00:09Z','age_seconds':0}},"
                                + "'tables':{'ads':{'size':5,'version':'v1','changed':'2024-01-31T11:59:51Z','age_seconds':9,'trouble':'odd'}},"
                                + "'recounts':[],'unused_counts':{'old':{'rows':3}},'notices':[]}");
    }
}
