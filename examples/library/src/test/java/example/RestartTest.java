package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.query.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
@SuppressWarnings("deprecation") // DStreams
class RestartTest {
    private static final Map<String, Long> EACH_ONCE = Map.of("first", 1L, "second", 1L);

    @TempDir
    Path folder;

    @BeforeEach
    void prepare() throws IOException {
        Files.createDirectory(folder.resolve("logs"));
        Files.writeString(folder.resolve("bots.txt"), "bot\n");
    }

    @Test
    void theDStreamGoesOnFromItsCheckpoint() throws Exception {
        for (String channel : new String[] {"first", "second"}) {
            try (var streaming = OwnDStream.create(folder)) {
                streaming.start();
                Thread.sleep(1500); // The file stream takes no file that is older than it is.
                log(channel);
                while (!counts().containsKey(channel)) {
                    streaming.awaitTerminationOrTimeout(20);
                }
            }
        }
        assertEquals(EACH_ONCE, counts());
    }

    @Test
    void theQueryRepeatsABatchWithoutCountingItTwice() throws Exception {
        try (SparkSession spark = SparkSession.builder().getOrCreate()) {
            for (String channel : new String[] {"first", "second"}) {
                log(channel);
                var query = OwnQuery.start(spark, folder);
                query.processAllAvailable();
                query.stop();
                // As after a crash between our commit and Spark's own.
                Files.delete(folder.resolve("checkpoint/commits/0"));
                Files.delete(folder.resolve("checkpoint/commits/.0.crc"));
            }
        }
        assertEquals(EACH_ONCE, counts());
    }

    private void log(String channel) throws IOException {
        String lines = "ann,click,%1$s\nann,view,%1$s\nbot,click,%1$s\nann,click,organic\n".formatted(channel);
        Files.move(
                Files.writeString(folder.resolve(channel), lines),
                folder.resolve("logs").resolve(channel));
    }

    private Map<String, Long> counts() {
        try (Results results = new Results(Job.of(Rules.PIPELINE, Rules.store(folder)))) {
            return results.rows("channels").stream()
                    .collect(Collectors.toMap(row -> row.key().get("channel"), row -> row.clicks()));
        }
    }
}
