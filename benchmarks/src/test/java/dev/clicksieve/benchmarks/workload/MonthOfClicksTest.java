package dev.clicksieve.benchmarks.workload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MonthOfClicksTest {
    @Test
    void theExpectedClicksAreThoseOfTheCampaignsOwnDay() {
        MonthOfClicks month = new MonthOfClicks(1);
        long midnightInLosAngeles = Instant.parse("2024-01-15T08:00:00Z").toEpochMilli();

        IntStream.range(0, 200_000).forEach(unused -> month.lineAt(midnightInLosAngeles - 1));
        assertThat(month.clicksOfTheDay()).isZero();

        long ofTheCampaign = Stream.generate(() -> month.lineAt(midnightInLosAngeles))
                .limit(200_000)
                .filter(line -> line.split(",", -1)[4].equals("7"))
                .count();
        assertThat(month.clicksOfTheDay()).isPositive().isEqualTo(ofTheCampaign);
    }

    @Test
    void thePipelineReadsEveryLineOfEachDay(@TempDir Path folder) throws IOException {
        new MonthOfClicks(1).writeTo(folder, 310);
        PipelineFile file =
                PipelineFile.read(Files.writeString(folder.resolve("p.yaml"), MonthOfClicks.PIPELINE), Map.of());

        try (TestDriver driver =
                TestDriver.of(Job.of(file.pipeline(), new MemoryStore()).withFiles(file.files()), Instant.now())) {
            assertThat(driver.send(Folders.linesOfLogs(folder).toArray(String[]::new)))
                    .hasSize(310)
                    .allMatch(Fate.OfClick.class::isInstance);
        }
    }
}
