package dev.clicksieve.benchmarks.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What tests do with the folder of a workload. */
public final class Folders {
    /** The last click of every workload in these tests is earlier. */
    private static final Instant NOW = Instant.parse("2023-11-15T09:00:00Z");

    private Folders() {}

    /** The start of the SHA-256 of all files, in the order of their paths. */
    public static String digestOf(Path folder) throws IOException {
        Hasher hasher = Hashing.sha256().newHasher();
        for (Path file : filesIn(folder)) {
            hasher.putBytes(Files.readAllBytes(file));
        }
        return hasher.hash().toString().substring(0, 16);
    }

    public static List<String> linesOfLogs(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        for (Path log : filesIn(folder.resolve("logs"))) {
            lines.addAll(Files.readAllLines(log, UTF_8));
        }
        return lines;
    }

    /** Runs Clicksieve on these lines, with a pipeline file in this folder, and into the store that it names. No line is left waiting. */
    public static List<Fate> runClicksieve(Path folder, String pipeline, List<String> lines) throws IOException {
        PipelineFile file = PipelineFile.read(Files.writeString(folder.resolve("p.yaml"), pipeline), Map.of());
        try (TestDriver driver =
                TestDriver.of(Job.of(file.pipeline(), file.store()).withFiles(file.files()), NOW)) {
            List<Fate> fates = driver.send(lines.toArray(String[]::new));
            driver.advance(Duration.ofDays(1));
            return fates;
        }
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
        }
    }
}
