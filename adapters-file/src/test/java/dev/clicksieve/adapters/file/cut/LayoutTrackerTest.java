package dev.clicksieve.adapters.file.cut;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.adapters.file.LogFolder;
import dev.clicksieve.application.evaluation.PlainLineSplitter;
import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.domain.format.Format;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.format.LineParser;
import dev.clicksieve.domain.format.Wrapper;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each line is read by the layout that the lines before it have set, wherever batches end, are dropped or restart. */
class LayoutTrackerTest {
    @TempDir
    Path folder;

    private final Map<String, String> position = new HashMap<>();
    private final List<String> read = new ArrayList<>();

    private Source open(Pipeline pipeline) {
        Source source = FileLocations.in(folder).source("*", new Reading(pipeline, true, false, sentence -> {}));
        source.resume(Map.copyOf(position));
        return source;
    }

    /** Keeps each record's field {@code n}, or the reason for its rejection. */
    private void commit(Source.Plan plan, Source source) {
        for (Slice slice : plan.slices()) {
            LineParser parser = slice.layout().lineParser(List.of("n"));
            PlainLineSplitter.split(
                    slice,
                    Instant.EPOCH,
                    line -> parser.parse(line.text())
                            .ifPresent(parsed -> read.add(
                                    parsed.fold(rejection -> rejection.reason().label(), values -> values.get(0)))));
        }
        position.putAll(plan.marks());
        source.committed();
    }

    /** Inside a wrapper, each line comes in two pieces. */
    private static List<String> written(String line, boolean isWrapped) {
        String header = "2024-01-31T10:00:00Z stdout ";
        return isWrapped
                ? List.of(header + "P " + line.substring(0, 2), header + "F " + line.substring(2))
                : List.of(line);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6, 7})
    void anyCutGivesTheSameRecords(int seed) throws IOException {
        Random random = new Random(seed);
        boolean isWrapped = seed % 2 == 0;
        List<String> lines = new ArrayList<>();
        List<String> expected = new ArrayList<>();
        for (int n = 0, column = -1; n < 300; n++) {
            boolean changes = n == 0 || random.nextInt(8) == 0;
            if (changes) {
                column = random.nextInt(2);
                lines.addAll(written(column == 0 ? "#Fields: n other" : "#Fields: other n", isWrapped));
            }
            lines.addAll(written(column == 0 ? n + " x" : "x " + n, isWrapped));
            expected.add(String.valueOf(n));
        }
        LogFolder logs = new LogFolder(folder);
        logs.append("app.log", lines);
        if (seed % 4 >= 2) {
            logs.pack("app.log");
            logs.delete("app.log");
        }
        Pipeline pipeline = Pipeline.named("test", isWrapped ? Formats.w3c().wrappedIn(Wrapper.CRI) : Formats.w3c())
                .build();

        Source source = open(pipeline);
        for (boolean hasEnded = false; !hasEnded; ) {
            Source.Plan plan = source.plan(new Source.Budget(1 + random.nextInt(300), 1 + random.nextInt(100)));
            int draw = random.nextInt(6);
            if (draw == 0) {
                source.close();
                source = open(pipeline);
            } else if (draw == 1) {
                source.resume(Map.copyOf(position));
            } else {
                commit(plan, source);
                hasEnded = plan.ended();
            }
        }
        source.close();

        assertThat(read).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyTheLinesNearAChangeAreCarried(boolean isWrapped) throws IOException {
        String header = isWrapped ? "2024-01-31T10:00:00Z stdout F " : "";
        List<String> lines = new ArrayList<>(isWrapped ? List.of() : List.of("#Fields: n other"));
        IntStream.range(0, 20_000).forEach(n -> lines.add(header + n + " " + "x".repeat(200)));
        lines.addAll(isWrapped ? written("20000 x", true) : List.of("#Fields: other n", "x 20000"));
        IntStream.range(20_001, 40_000)
                .forEach(n -> lines.add(isWrapped ? header + n + " " + "x".repeat(200) : "x".repeat(200) + " " + n));
        new LogFolder(folder).append("app.log", lines);
        Format format = isWrapped ? Formats.words("n", "other").wrappedIn(Wrapper.CRI) : Formats.w3c();

        long carried = 0;
        for (boolean hasEnded = false; !hasEnded; ) {
            try (Source source = open(Pipeline.named("test", format).build())) {
                Source.Plan plan = source.plan(new Source.Budget(3 << 20, 1 << 20));
                carried += plan.slices().stream()
                        .filter(Slice::isCarried)
                        .mapToLong(Slice::bytes)
                        .sum();
                commit(plan, source);
                hasEnded = plan.ended();
            }
        }

        assertThat(read)
                .isEqualTo(IntStream.range(0, 40_000).mapToObj(String::valueOf).toList());
        assertThat(carried).isBetween(1L, 3L * SliceCarrier.SLICE_BYTES);
    }

    @Test
    void theLineAfterOneThatIsTooLongIsRead() throws IOException {
        new LogFolder(folder)
                .append("app.log", List.of("#Fields: n", "1", "x".repeat(2 << 20), "#Fields: other n", "x 2"));

        try (Source source = open(Pipeline.named("test", Formats.w3c()).build())) {
            commit(source.plan(new Source.Budget(1 << 30, 1 << 30)), source);
        }

        assertThat(read).hasSize(3).startsWith("1").endsWith("2");
    }
}
