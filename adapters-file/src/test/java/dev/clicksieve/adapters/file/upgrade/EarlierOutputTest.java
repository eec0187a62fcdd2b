package dev.clicksieve.adapters.file.upgrade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.adapters.file.OutputFormat;
import dev.clicksieve.application.port.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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
}
