package dev.clicksieve.adapters.file.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.testkit.OutputContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileOutputTest extends OutputContract {
    @TempDir
    Path folder;

    @Override
    protected Output output() {
        return FileLocations.in(folder).output("out");
    }

    @Override
    protected List<String> visibleIds() throws IOException {
        return objectsIn("clicks").stream().map(click -> click.get("id")).toList();
    }

    private List<Map<String, String>> objectsIn(String kind) throws IOException {
        return Published.in(folder.resolve("out").resolve(kind));
    }

    @Test
    void droppedLinesAreKeptWithTheirReasonAndPlace() throws IOException {
        output().recover(commit(0), () -> true);
        try (Output.Stage stage = output().stage(commit(1), 0)) {
            stage.write(new Fate.Blocked(
                    new Place("log", 5),
                    new Click(new TreeMap<>(Map.of("user", "a", "Text", "own")), Instant.ofEpochMilli(-999), "a \"b\""),
                    "list",
                    "a"));
            stage.write(new Fate.Rejected(new Place("log", 9), "x", Reason.BAD_TIME, "why"));
            seal(commit(1), stage.finish());
        }
        output().publish(commit(1));
        output().roll(commit(1), true, () -> true);

        assertThat(folder.resolve("out/blocked/000000000001.jsonl")).content().isEqualTo("""
                {"_time":"1969-12-31T23:59:59.001Z","_id":"b394f472026892c1-5","rule":"list","entry":"a","origin":"log","offset":5,\
                "text":"a \\"b\\"","user":"a","_other":"{\\"Text\\":\\"own\\"}"}
                """);
        assertThat(folder.resolve("out/rejected/000000000001.jsonl")).content().isEqualTo("""
                {"_id":"883e9e12f1e44f02-9","reason":"bad-time","detail":"why","origin":"log","offset":9,"text":"x"}
                """);
        assertThat(folder.resolve("out/_staging")).isEmptyDirectory();
    }

    @Test
    void equalLinesHaveOtherIdsInAnotherLogAtAnotherOffsetAndWithinOneMessage() throws IOException {
        output().recover(commit(0), () -> true);
        try (Output.Stage stage = output().stage(commit(1), 0)) {
            for (String log : List.of("one", "other", "one")) {
                stage.startLog(log);
                for (String line : List.of("0 a", "0 b", "0 a", "0 a", "70 a")) {
                    Place place = new Place("topic/0", Long.parseLong(line.split(" ", 2)[0]));
                    stage.write(new Fate.Counted(place, new Click(Map.of(), Instant.EPOCH, line.split(" ", 2)[1])));
                }
            }
            seal(commit(1), stage.finish());
        }
        output().publish(commit(1));
        output().roll(commit(1), true, () -> true);

        List<String> ids = Published.valuesIn(folder.resolve("out/clicks"), "_id");
        assertThat(ids.subList(0, 10)).doesNotHaveDuplicates().allMatch(id -> id.matches("[0-9a-f]{16}-7?0"));
        assertThat(ids.subList(10, 15)).isEqualTo(ids.subList(0, 5));
    }

    @Test
    void refusesAFolderOfANewerFormat() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("out")).resolve("_clicksieve"), "4 history\n");
        assertThatThrownBy(() -> output().recover(commit(0), () -> true)).hasMessageContaining("has format '4'");
    }

    private void publish(Output output, int number) {
        List<String> receipts = List.of(stage(commit(number), 0, "line " + number));
        output.seal(commit(number), receipts);
        output.recordMarks(commit(number), receipts, Map.of("log", "offset " + number));
        output.publish(commit(number));
        output.roll(commit(number), true, () -> true);
    }

    @Test
    void eachCommitsMarksAreKeptUntilItsFilesAreTakenAway() throws IOException {
        Output output = output();
        output.recover(commit(0), () -> true);
        IntStream.rangeClosed(1, 3).forEach(number -> publish(output, number));
        Files.delete(folder.resolve("out/clicks/000000000001.jsonl"));
        publish(output, 4);

        assertThat(output().publishedAfter(commit(0)))
                .containsOnlyKeys(2L, 3L, 4L)
                .containsEntry(3L, Optional.of(Map.of("log", "offset 3")));
        assertThat(output().verify(commit(4))).isEmpty();
        assertThat(output().verify(commit(5)).orElseThrow()).contains("does not end with the store's last commit");
        output.withdraw(Set.of(3L));
        assertThat(visibleIds()).containsExactlyInAnyOrder("line 2", "line 4");
    }

    @ParameterizedTest
    @CsvSource({
        "'', rwxr-xr-x, ------",
        "'', rwxr-x---, r-[x-]---",
        "file:, rwxr-xr-x, ------",
        "file:, rwxr-x---, r-[x-]---"
    })
    void whatIsCreatedIsClosedToOthersAndOpenToAGroupOnlyInAFolderThatIs(
            String scheme, String ofFolder, String ofGroupAndOthers) throws IOException {
        Path out = Files.setPosixFilePermissions(
                Files.createDirectory(folder.resolve("out")), PosixFilePermissions.fromString(ofFolder));
        Output output = FileLocations.in(folder).output(scheme + out);
        output.recover(commit(0), () -> true);
        publish(output, 1);

        try (Stream<Path> created = Files.walk(out)) {
            assertThat(created.skip(1))
                    .hasSize(8)
                    .allSatisfy(path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                            .matches("rw." + ofGroupAndOthers));
        }
    }

    @Nested
    class OnAHadoopUri extends OutputContract {
        @Override
        protected Output output() {
            return FileLocations.here().output(folder.toUri() + "out");
        }

        @Override
        protected List<String> visibleIds() throws IOException {
            return FileOutputTest.this.visibleIds();
        }
    }

    @Test
    void commitsWaitUntilTheyAreDueAndARunThatWasTakenOverPublishesNothing() throws IOException {
        Output output = output();
        output.recover(commit(0), () -> true);
        output.roll(commit(0), false, () -> true);
        for (int number = 1; number <= 3; number++) {
            seal(commit(number), stage(commit(number), 0, "line " + number));
            output.publish(commit(number));
            output.roll(commit(number), false, () -> true);
        }
        output.roll(commit(3), true, () -> false);
        assertThat(visibleIds()).isEmpty();

        Output next = output();
        next.recover(commit(3), () -> true);
        next.roll(commit(3), false, () -> true);
        assertThat(((FileOutput) next).awaitRoll()).isTrue();

        assertThat(visibleIds()).containsExactly("line 1", "line 2", "line 3");
        assertThat(folder.resolve("out/clicks").toFile().list()).containsExactly("000000000001.jsonl");
    }
}
