package dev.clicksieve.adapters.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.testkit.SourceReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Logs are written, rotated and packed at random, while batches are read, dropped, lost and restarted at random. */
class RotationTest {
    @TempDir
    Path folder;

    private final List<String> written = new ArrayList<>();
    private final Deque<String> unpacked = new ArrayDeque<>();
    private final List<String> story = new ArrayList<>();

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("clicksieve.rotations", 150));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyLineIsReadOnce(int seed) throws IOException {
        Random random = new Random(seed);
        LogFolder logs = new LogFolder(folder);
        logs.append("app.log", "");
        Supplier<Source> source = () -> FileLocations.in(folder)
                .source("app.log*", new Reading(SourceReader.PIPELINE, true, false, story::add));
        try (SourceReader reader = new SourceReader(source.get())) {
            Map<String, String> saved = Map.of();
            int linesWhenSaved = 0;
            for (int step = 0; step < 60; step++) {
                int draw = random.nextInt(20);
                story.add("step " + step + " draws " + draw);
                if (draw < 11) {
                    change(logs, draw, "app.log." + step, random, reader);
                } else if (draw < 16) {
                    reader.step(1 + random.nextInt(9000));
                } else if (draw == 16) {
                    reader.drop(5000);
                } else if (draw == 17) {
                    reader.restart(source);
                } else if (draw == 18) {
                    reader.rollBack(saved, linesWhenSaved);
                } else {
                    saved = reader.position();
                    linesWhenSaved = reader.lines().size();
                }
            }
            List<String> read = reader.until(Source.Plan::ended);
            assertThat(List.of(read.size(), Set.copyOf(read).size()))
                    .as(String.join("\n", story))
                    .containsOnly(written.size());
        }
    }

    private void change(LogFolder logs, int draw, String rotated, Random random, SourceReader reader)
            throws IOException {
        if (draw < 7) {
            List<String> lines = IntStream.range(0, 1 + random.nextInt(random.nextBoolean() ? 4 : 400))
                    .mapToObj(i -> "click " + (written.size() + i))
                    .toList();
            written.addAll(lines);
            logs.append("app.log", lines);
        } else if (draw == 7) {
            logs.rename("app.log", rotated);
            maybeRead(random, reader);
            logs.append("app.log", "");
            unpacked.add(rotated);
        } else if (draw == 8) {
            logs.copy("app.log", rotated);
            maybeRead(random, reader);
            logs.truncate("app.log", 0);
            unpacked.add(rotated);
        } else if (!unpacked.isEmpty()) {
            logs.pack(unpacked.element());
            maybeRead(random, reader);
            logs.delete(unpacked.remove());
        }
    }

    private void maybeRead(Random random, SourceReader reader) {
        if (random.nextBoolean() && !written.isEmpty()) {
            story.add("and reads in between");
            reader.step(1 + random.nextInt(9000));
        }
    }
}
