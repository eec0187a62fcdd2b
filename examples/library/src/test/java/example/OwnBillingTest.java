package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.query.Results;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OwnBillingTest {
    private static final Path EXAMPLE = Path.of("../billing").toAbsolutePath().normalize();

    @Test
    void theQueryMakesTheReportThatTheCommandMakes(@TempDir Path folder) throws Exception {
        try (SparkSession spark = SparkSession.builder().getOrCreate()) {
            var lines = spark.readStream().text(EXAMPLE + "/*.log");
            var query = OwnBilling.start(lines, EXAMPLE, Rules.store(folder), folder.resolve("checkpoint"));
            query.processAllAvailable();
            query.stop();
        }

        try (Results results = new Results(Job.of(OwnBilling.PIPELINE, Rules.store(folder)))) {
            assertEquals(
                    List.of(
                            "new-phone 10 3 2 1.80",
                            "winter-sale 423 48 29 9.95",
                            "city-breaks 145 21 18 12.6125",
                            "new-phone 122 44 15 13.50"),
                    results.rows("report").stream()
                            .map(row -> row.key().get("ad.campaign")
                                    + Stream.of("impressions", "gross", "net", "spend")
                                            .map(measure ->
                                                    " " + row.valueOf(measure).orElseThrow())
                                            .collect(Collectors.joining()))
                            .toList());
        }
    }
}
