package dev.clicksieve.adapters.file.output;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.Type;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetWriterTest {
    private static final Output.Commit COMMIT = new Output.Commit("history", 1, "id");
    private static final Place PLACE = new Place("log", 5);
    private static final String TIME = "optional int64 _time (TIMESTAMP(MILLIS,true))";

    @TempDir
    Path folder;

    /** Each list is a part, so that the roll merges their files. */
    private static void publish(Path out, List<List<Fate>> parts) {
        Output output =
                new FileOutput(new ObjectStore(), out.toString(), FileFormat.PARQUET, Duration.ZERO, TimeSpan.ALL);
        output.recover(new Output.Commit("history", 0, "none"), () -> true);
        List<String> receipts = new ArrayList<>();
        for (List<Fate> part : parts) {
            try (Output.Stage stage = output.stage(COMMIT, receipts.size())) {
                part.forEach(stage::write);
                receipts.add(stage.finish());
            }
        }
        output.seal(COMMIT, receipts);
        output.recordMarks(COMMIT, receipts, Map.of());
        output.publish(COMMIT);
        output.roll(COMMIT, true, () -> true);
    }

    private List<String> columnsOf(String kind, Fate fate) throws IOException {
        publish(folder, List.of(List.of(fate)));
        Path file = folder.resolve(kind + "/000000000001.parquet");
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
            return reader.getFileMetaData().getSchema().getFields().stream()
                    .map(Type::toString)
                    .toList();
        }
    }

    private static String text(String name) {
        return "optional binary " + name + " (STRING)";
    }

    private static Fate clickWith(Map<String, String> fields) {
        return new Fate.Counted(PLACE, new Click(fields, Instant.EPOCH, ""));
    }

    @Test
    void aClickHasItsTimeAndTextEvenInAFieldNamedOffset() throws IOException {
        assertThat(columnsOf("clicks", clickWith(Map.of("offset", "x"))))
                .containsExactly(TIME, text("_id"), text("offset"));
    }

    @Test
    void aRejectedLineHasNoTimeAndItsOffsetIsANumber() throws IOException {
        assertThat(columnsOf("rejected", new Fate.Rejected(PLACE, "x", Reason.BAD_TIME, "why")))
                .containsExactly(
                        text("_id"),
                        text("reason"),
                        text("detail"),
                        text("origin"),
                        "optional int64 offset",
                        text("text"));
    }

    @Test
    void aFieldWithAVeryLongNameGetsNoColumn() throws IOException {
        assertThat(columnsOf("clicks", clickWith(Map.of("n".repeat(60_000), "x"))))
                .containsExactly(TIME, text("_id"), text("_other"));
    }

    @Test
    void theFieldsPastTheFiveHundredthShareAColumn() throws IOException {
        Map<String, String> fields = IntStream.range(0, 600).boxed().collect(Collectors.toMap(i -> "f" + i, i -> "x"));

        assertThat(columnsOf("clicks", clickWith(fields))).hasSize(503).endsWith(text("_other"));
    }

    @Test
    void theTimesHaveStatisticsSoThatAReaderCanSkipAFile() throws IOException {
        publish(
                folder,
                List.of(LongStream.of(20, 10, 30)
                        .<Fate>mapToObj(millis ->
                                new Fate.Counted(PLACE, new Click(Map.of(), Instant.ofEpochMilli(millis), "")))
                        .toList()));

        try (ParquetFileReader reader =
                ParquetFileReader.open(new LocalInputFile(folder.resolve("clicks/000000000001.parquet")))) {
            Statistics<?> times =
                    reader.getRowGroups().get(0).getColumns().get(0).getStatistics();
            assertThat(List.<Object>of(times.genericGetMin(), times.genericGetMax()))
                    .containsExactly(10L, 30L);
        }
    }

    @RepeatedTest(20)
    void everyValueIsReadBackWhateverFieldsTheLinesHave(RepetitionInfo repetition) throws IOException {
        Random random = new Random(repetition.getCurrentRepetition());
        List<String> names = List.of("a", "A", "b", "é", "a.b", "", "_id", "_Time", "_other", "n".repeat(300));
        List<Map<String, String>> lines = Stream.generate(() -> names.stream()
                        .filter(name -> random.nextInt(1 + names.indexOf(name)) < 2)
                        .collect(Collectors.toMap(
                                name -> name,
                                name -> "中\"\n".repeat(random.nextInt(50) == 0 ? 40_000 : random.nextInt(3)))))
                .limit(1 + random.nextInt(200))
                .toList();

        publish(
                folder,
                Lists.partition(lines.stream().map(ParquetWriterTest::clickWith).toList(), 1 + random.nextInt(100)));

        List<Map<String, String>> read = Published.in(folder.resolve("clicks"));
        for (Map<String, String> record : read) {
            record.keySet().removeAll(List.of("_time", "_id"));
            record.putAll(Json.readObject(Objects.toString(record.remove("_other"), "{}")));
        }
        assertThat(read).isEqualTo(lines);
    }
}
