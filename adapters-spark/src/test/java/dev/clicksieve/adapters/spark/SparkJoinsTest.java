package dev.clicksieve.adapters.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.sieve.Pipeline;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.Test;

class SparkJoinsTest extends OnSpark {
    private static final Pipeline SHOWN = Pipeline.named("shown", Formats.csv("time", "kind", "imp", "site"))
            .time("time", ZoneOffset.UTC)
            .join(Join.of("shown", Duration.ofHours(1), "imp")
                    .only("kind", Condition.oneOf("click"))
                    .to("kind", Condition.oneOf("view"))
                    .required())
            .count(Count.of("sites", "shown.site").only("kind", Condition.oneOf("click")))
            .build();

    @Test
    void aSinkJoinsLinesAcrossPartitionsAndBatches() {
        MemoryStore store = new MemoryStore();
        try (SparkSink sink = SparkSink.of(SHOWN, FileLocations.in(folder), store)) {
            sink.countOnce(lines("12:00:01,click,1,", "12:00:02,view,2,blog", "12:00:00,view,1,news"), "first");
            sink.countOnce(lines("12:00:09,click,2,", "12:00:09,click,3,"), "second");
        }
        try (Results results = new Results(Job.of(SHOWN, store))) {
            assertThat(results.rows("sites"))
                    .map(row -> row.key().get("shown.site") + " " + row.clicks())
                    .containsExactlyInAnyOrder("news 1", "blog 1");
            assertThat(results.status().ledger().blocked()).isEqualTo(Map.of("shown", 1L));
        }
    }

    @Test
    void aSieveRefusesJoins() {
        assertThatThrownBy(() -> SparkSieve.of(SHOWN, FileLocations.in(folder)))
                .hasMessageContaining("joins keep state");
    }

    private static JavaRDD<String> lines(String... fromTheTimeOfDay) {
        return spark.parallelize(
                Stream.of(fromTheTimeOfDay).map(line -> "2024-01-31 " + line).toList(), 2);
    }
}
