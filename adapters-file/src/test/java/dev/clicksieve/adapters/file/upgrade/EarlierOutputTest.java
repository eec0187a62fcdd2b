package dev.clicksieve.adapters.file.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.adapters.file.OutputFormat;
import dev.clicksieve.adapters.file.output.Published;
import dev.clicksieve.application.port.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EarlierOutputTest {
    private static final Output.Commit LAST = new Output.Commit("history", 7, "id7");

    @TempDir
    Path folder;

    @Test
    void filesThatFormat1HadCommittedAndNotPublishedArePublished() throws IOException {
        Path sealed = Files.createDirectories(folder.resolve("out/_staging/id7.sealed"));
        Files.writeString(sealed.resolve("clicks.1.attempt"), "{\"id\":\"old\"}\n");
        Files.writeString(folder.resolve("out/_clicksieve"), "1 history\n");

        FileLocations.in(folder).output("out").recover(LAST, () -> true);

        assertThat(folder.resolve("out/clicks/000000000007-0001.jsonl")).hasContent("{\"id\":\"old\"}");
        assertThat(folder.resolve("out/_clicksieve")).hasContent("3 history");
        assertThatThrownBy(() -> FileLocations.in(folder)
                        .output("out", OutputFormat.PARQUET, Duration.ZERO)
                        .verify(LAST))
                .hasMessageContaining("another format than parquet");
    }

    @Test
    void linesThatFormat2HasStagedAsTextArePublishedAsParquet() throws IOException {
        write("_pending/000000000006-id6/clicks.0.a", "1000\t{\"id\":\"pending\"}\n");
        write("_pending/000000000006-id6/manifest", commit(6, "PARQUET", "clicks.0.a"));
        write("_staging/id7.sealed/rejected.0.a", "\t{\"offset\":5,\"text\":\"sealed\"}\n");
        write("_staging/id7.sealed/manifest", commit(7, "PARQUET", "rejected.0.a"));

        goOn(OutputFormat.PARQUET, LAST);

        assertThat(Published.in(folder.resolve("out/clicks")))
                .containsExactly(Map.of("_time", "1000", "id", "pending"));
        assertThat(Published.in(folder.resolve("out/rejected")))
                .containsExactly(Map.of("offset", "5", "text", "sealed"));
    }

    /** The roll's file is where it belongs, is still in its draft, has been published, or is lost. */
    @ParameterizedTest
    @ValueSource(
            strings = {"_rolling/draft/clicks", "_staging/draft/clicks", "clicks/000000000006.jsonl", "_elsewhere"})
    void aRollOfFormat2WhoseRenameStoppedHalfWayIsFinishedAndCanBeWithdrawnFrom(String place) throws IOException {
        for (int number = 6; number <= 7; number++) {
            write("_pending/00000000000%1$d-id%1$d/clicks.0.a".formatted(number), "{\"id\":\"" + number + "\"}\n");
            write("_pending/00000000000%1$d-id%1$d/manifest".formatted(number), commit(number, "JSON", "clicks.0.a"));
        }
        write(place, "{\"id\":\"6\"}\n{\"id\":\"7\"}\n");
        write(
                "_rolling/draft/manifest",
                "{\"first\":6,\"rewritten\":false,\"commits\":[%s,%s]}"
                        .formatted(commit(6, "JSON", "clicks"), commit(7, "JSON", "clicks")));

        goOn(OutputFormat.JSON, LAST);
        assertThat(Published.valuesIn(folder.resolve("out/clicks"), "id")).containsExactly("6", "7");

        goOn(OutputFormat.JSON, new Output.Commit("history", 6, "id6"));
        assertThat(Published.valuesIn(folder.resolve("out/clicks"), "id")).containsExactly("6");
    }

    private void goOn(OutputFormat format, Output.Commit last) throws IOException {
        write("_clicksieve", "2 history\n");
        Output output = FileLocations.in(folder).output("out", format, Duration.ZERO);
        assertThat(output.verify(last)).isEmpty();
        output.recover(last, () -> true);
        output.roll(last, true, () -> true);
    }

    private void write(String name, String text) throws IOException {
        Path file = folder.resolve("out").resolve(name);
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    private static String commit(int number, String format, String file) {
        return """
                {"number":%1$d,"id":"id%1$d","format":"%2$s","marks":{},\
                "files":[{"name":"%3$s","stretches":[{"origin":"log","lines":1}],"columns":[]}]}""".formatted(number, format, file);
    }
}
