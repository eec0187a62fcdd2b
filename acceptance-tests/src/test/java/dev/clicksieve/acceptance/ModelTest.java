package dev.clicksieve.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.cycle.Batch;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.BatchResult;
import dev.clicksieve.application.cycle.LocalEngine;
import dev.clicksieve.application.cycle.Part;
import dev.clicksieve.application.memory.MemorySource;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.limit.Verdicts;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.testkit.SourceReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The whole pipeline equals the naive model, however batches and parts fall and whenever the run restarts. */
class ModelTest {
    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, 40);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void overRandomCutsPartsAndRestarts(int seed) {
        Random random = new Random(seed);
        Model.project(folder, "source: {listen: 0}");
        Job job = PipelineFile.read(folder.resolve("p.yaml"), Map.of())
                .job(sentence -> {})
                .withOptions(RunOptions.NONE.takingOver())
                .withStore(new MemoryStore());
        MemorySource source = new MemorySource(job.pipeline().headlessLayout());
        List<String> lines = Model.lines(seed, 1 + random.nextInt(4000));
        BatchLoop<Reference> loop = new BatchLoop<>(job, source, Broadcaster.IN_MEMORY, () -> 1);
        for (Iterator<String> next = lines.iterator(); next.hasNext(); ) {
            List<String> batch = io.vavr.collection.Iterator.ofAll(next)
                    .take(1 + random.nextInt(random.nextBoolean() ? 5 : 600))
                    .toJavaList();
            batch.forEach(source::append);
            Batch<Reference> planned = loop.plan().orElseThrow();
            BatchResult outcome = sieveInParts(planned, loop, 1 + random.nextInt(6), random);
            if (random.nextInt(5) == 0) {
                loop = new BatchLoop<>(job, source, Broadcaster.IN_MEMORY, () -> 1);
            } else {
                loop.commit(outcome);
            }
        }
        LocalEngine.runDry(loop);

        new Model(lines).requireEqual(new Results(job));
    }

    @ParameterizedTest
    @CsvSource({"broadcast, 1", "join, 1", "sql, 1", "join, 2", "sql, 3"})
    void underEveryStrategyOnSpark(String strategy, int seed) {
        List<String> lines = Model.lines(seed, 24_000);
        Project project = Model.project(
                folder, "source: {files: log}\noutput: {files: out}\nbatch: {interval: 50ms}\nstrategy: " + strategy);
        int cut = new Random(seed).nextInt(8000);
        project.append("log", String.join("\n", lines.subList(0, cut)) + "\n").drain();
        project.append("log", String.join("\n", lines.subList(cut, lines.size())) + "\n")
                .drain();

        new Model(lines).requireEqual(project);
    }

    @ParameterizedTest
    @ValueSource(strings = {"join", "sql"})
    void aJoinRefusesAKeyWithTwoRowsToo(String strategy) {
        Project project = Model.project(folder, "source: {files: log}\nstrategy: " + strategy)
                .write("log", "")
                .append("ads.csv", "a1,other\n");
        assertThat(project.call("run", "--drain").err())
                .isEqualTo("clicksieve: ads.csv: key 'a1' has different rows in lines 3 and 6\n");
    }

    /** Small batches are one part, so this cuts the planned slice up further, and merges the outcomes in any order. */
    private static BatchResult sieveInParts(
            Batch<Reference> batch, BatchLoop<Reference> loop, int count, Random random) {
        List<String> lines = SourceReader.linesOf(
                new Source.Plan(batch.parts().get(0).slices(), Map.of(), 0, false, Optional.empty()));
        Layout layout = batch.parts().get(0).slices().get(0).layout();
        List<Part> parts = IntStream.range(0, count)
                .mapToObj(i -> new Part(
                        i,
                        List.of(new CarriedSlice(
                                "log",
                                "",
                                0,
                                layout,
                                String.join(
                                                "\n",
                                                lines.subList(i * lines.size() / count, (i + 1) * lines.size() / count))
                                        .getBytes(UTF_8)))))
                .toList();
        List<Verdicts> verdicts = loop.rule(parts.stream()
                .map(part -> batch.processor().claims(part, batch.references()))
                .toList());
        List<BatchResult> outcomes = new ArrayList<>(parts.stream()
                .map(part -> batch.processor().outcome(part, batch.references(), verdicts.get(part.number())))
                .toList());
        Collections.shuffle(outcomes, random);
        return outcomes.stream()
                .reduce((some, others) -> some.merge(others, Long.MAX_VALUE))
                .orElseThrow();
    }
}
