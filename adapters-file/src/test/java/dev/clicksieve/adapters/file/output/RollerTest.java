package dev.clicksieve.adapters.file.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.time.TimeSpan;
import io.vavr.control.Try;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A run is killed at each write to an object store in turn, and the next run must end with every committed line once. */
class RollerTest {

    @TempDir
    Path root;

    private final ObjectStore store = new ObjectStore();

    private FileOutput open(Path folder, FileFormat format) {
        return new FileOutput(store, folder.toString(), format, Duration.ZERO, TimeSpan.ALL);
    }

    private static Output.Commit commit(long number) {
        return new Output.Commit("history", number, "id" + number);
    }

    /** Each commit has one click from each of two logs. */
    private static void seal(Output output, long number) {
        seal(output, number, "");
    }

    private static void seal(Output output, long number, String padding) {
        try (Output.Stage stage = output.stage(commit(number), 0)) {
            Stream.of("a", "b")
                    .forEach(log -> stage.write(new Fate.Counted(
                            new Place(log, 0),
                            new Click(Map.of("id", log + number, "padding", padding), Instant.EPOCH, ""))));
            List<String> receipts = List.of(stage.finish());
            output.seal(commit(number), receipts);
            output.recordMarks(commit(number), receipts, Map.of("log", String.valueOf(number)));
        }
    }

    private static List<String> visible(Path folder) throws IOException {
        return Published.valuesIn(folder.resolve("clicks"), "id");
    }

    /** Returns whether the steps were cut short. */
    private boolean isKilled(int at, Runnable steps) {
        store.writes = 0;
        store.killedAt = at;
        boolean isKilled = Try.run(steps::run)
                .recover(Outage.class, outage -> null)
                .map(unused -> store.writes > at)
                .get();
        store.killedAt = Integer.MAX_VALUE;
        return isKilled;
    }

    private FileOutput withThreePending(Path folder, FileFormat format) {
        FileOutput output = open(folder, format);
        output.recover(commit(0), () -> true);
        LongStream.rangeClosed(1, 3).forEach(number -> {
            seal(output, number);
            output.publish(commit(number));
        });
        return output;
    }

    @ParameterizedTest
    @EnumSource
    void aKillDuringARollLosesAndDoublesNothing(FileFormat format) throws IOException {
        boolean isKilled = true;
        for (int at = 0; isKilled; at++) {
            Path folder = root.resolve("out" + at);
            FileOutput output = withThreePending(folder, format);
            seal(output, 4);
            isKilled = isKilled(at, () -> {
                output.publish(commit(4));
                output.roll(commit(4), true, () -> true);
            });
            assertThat(visible(folder)).doesNotHaveDuplicates();

            FileOutput next = open(folder, format);
            assertThat(next.verify(commit(4))).isEmpty();
            next.recover(commit(4), () -> true);
            next.roll(commit(4), true, () -> true);

            assertThat(visible(folder)).containsExactly("a1", "b1", "a2", "b2", "a3", "b3", "a4", "b4");
            assertThat(Published.filesIn(folder.resolve("_pending"))).isEmpty();
            assertThat(Published.filesIn(folder.resolve("_staging"))).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void aKillDuringARollbackIntoARolledFileLosesAndDoublesNothing(FileFormat format) throws IOException {
        boolean isKilled = true;
        for (int at = 0; isKilled; at++) {
            Path folder = root.resolve("out" + at);
            withThreePending(folder, format).roll(commit(3), true, () -> true);
            Runnable rollBack = () -> {
                FileOutput output = open(folder, format);
                var unused = output.publishedAfter(commit(1));
                output.withdraw(2, Set.of("a"));
                output.recover(commit(2), () -> true);
            };
            isKilled = isKilled(at, rollBack);
            rollBack.run();

            FileOutput next = open(folder, format);
            assertThat(next.publishedAfter(commit(1))).isEqualTo(Map.of(2L, Optional.of(Map.of("log", "2"))));
            seal(next, 3);
            next.publish(commit(3));
            next.roll(commit(3), true, () -> true);

            assertThat(visible(folder)).containsExactly("a1", "b1", "b2", "a3", "b3");
        }
    }

    @Test
    void aLargeFileIsPublishedAsItIsBetweenTheSmallOnesAndLinesAreWithdrawnFromEach() throws IOException {
        FileOutput output = withThreePending(root, FileFormat.PARQUET);
        byte[] noise = new byte[4 << 20];
        new Random(1).nextBytes(noise);
        seal(output, 4, Base64.getEncoder().encodeToString(noise));
        output.publish(commit(4));
        seal(output, 5);
        output.publish(commit(5));
        store.isTooLarge = bytes -> bytes > noise.length;

        output.roll(commit(5), true, () -> true);

        assertThat(Published.filesIn(root.resolve("clicks")))
                .map(file -> file.getFileName().toString())
                .containsExactly("000000000001.parquet", "000000000001_0001.parquet", "000000000001_0002.parquet");
        output.withdraw(Set.of(2L, 4L));
        output.withdraw(5, Set.of("b"));
        assertThat(visible(root)).containsExactly("a1", "b1", "a3", "b3", "a5");
    }

    @Test
    void withoutRoomToMergeThemSmallFilesArePublishedAsTheyAre() throws IOException {
        FileOutput output = withThreePending(root, FileFormat.JSON);
        seal(output, 4, "x".repeat(10_000));
        output.publish(commit(4));
        store.isTooLarge = bytes -> bytes > 10_000;

        output.roll(commit(4), true, () -> true);

        assertThat(Published.filesIn(root.resolve("clicks"))).hasSize(4);
        assertThat(visible(root)).containsExactly("a1", "b1", "a2", "b2", "a3", "b3", "a4", "b4");
    }

    @Test
    void commitsGoOnDuringARollAndItsFailureIsReportedByTheNextCall() throws IOException {
        FileOutput output = withThreePending(root, FileFormat.JSON);
        CompletableFuture<Boolean> isAsked = new CompletableFuture<>();
        CompletableFuture<Boolean> isOwner = new CompletableFuture<>();

        output.roll(commit(3), false, () -> isAsked.complete(true) && isOwner.join());
        isAsked.join();
        seal(output, 4);
        output.publish(commit(4));
        output.roll(commit(4), false, () -> true);
        assertThat(visible(root)).isEmpty();
        store.killedAt = 0;
        isOwner.complete(true);

        assertThat(output.awaitRoll()).isFalse();
        assertThatThrownBy(() -> output.roll(commit(4), false, () -> true)).isInstanceOf(Outage.class);
        store.killedAt = Integer.MAX_VALUE;
        output.roll(commit(4), false, () -> true);
        assertThat(visible(root)).containsExactly("a1", "b1", "a2", "b2", "a3", "b3", "a4", "b4");
    }

    @ParameterizedTest
    @ValueSource(strings = {".*/sealed", ".*/_staging/[^/]+/0"})
    void aRunThatStallsBeforeAMoveUndoesNothingThatTheNextRunHasDone(String moved) throws IOException {
        FileOutput earlier = withThreePending(root, FileFormat.JSON);
        seal(earlier, 4);
        store.afterStat = path -> {
            if (path.matches(moved)) {
                store.afterStat = other -> {};
                open(root, FileFormat.JSON).recover(commit(4), () -> true);
            }
        };

        var unused = Try.run(() -> {
            earlier.publish(commit(4));
            earlier.roll(commit(4), true, () -> true);
        });
        open(root, FileFormat.JSON).roll(commit(4), true, () -> true);

        assertThat(visible(root)).containsExactly("a1", "b1", "a2", "b2", "a3", "b3", "a4", "b4");
    }

    @Test
    void aRunThatIsTakenOverJustAfterAskingDecidesNothing() throws IOException {
        FileOutput earlier = withThreePending(root, FileFormat.JSON);
        FileOutput later = open(root, FileFormat.JSON);

        assertThatThrownBy(() -> earlier.roll(commit(3), true, () -> {
                    later.recover(commit(3), () -> true);
                    seal(later, 4);
                    later.publish(commit(4));
                    later.roll(commit(4), true, () -> true);
                    return true;
                }))
                .isInstanceOf(Outage.class);

        assertThat(visible(root)).containsExactly("a1", "b1", "a2", "b2", "a3", "b3", "a4", "b4");
    }
}
