package dev.clicksieve.adapters.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.port.Output;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.testkit.OutputContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
        List<Map<String, String>> objects = new ArrayList<>();
        for (Volume.Entry file :
                new LocalVolume().list(folder.resolve("out").resolve(kind).toString())) {
            Files.readAllLines(Path.of(file.path())).forEach(line -> objects.add(Json.readObject(line)));
        }
        return objects;
    }

    @Test
    void droppedLinesAreKeptWithTheirReasonAndPlace() throws IOException {
        try (Output.Stage stage = output().stage(commit(1), 0)) {
            stage.write(
                    new Fate.Blocked(new Place("log", 5), new Click(Map.of(), Instant.EPOCH, "a \"b\""), "list", "a"));
            stage.write(new Fate.Rejected(new Place("log", 9), "x", Reason.BAD_TIME, "why"));
            output().seal(commit(1), List.of(stage.finish()));
        }
        output().publish(commit(1));

        assertThat(objectsIn("blocked"))
                .containsExactly(
                        Map.of("rule", "list", "entry", "a", "origin", "log", "offset", "5", "text", "a \"b\""));
        assertThat(objectsIn("rejected"))
                .containsExactly(
                        Map.of("reason", "bad-time", "detail", "why", "origin", "log", "offset", "9", "text", "x"));
        assertThat(folder.resolve("out/_staging")).isEmptyDirectory();
    }

    @Test
    void refusesAFolderOfANewerFormat() throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("out")).resolve("_clicksieve"), "2 history\n");
        assertThatThrownBy(() -> output().recover(commit(0), () -> true)).hasMessageContaining("has format '2'");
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
}
