package dev.clicksieve.benchmarks.scenario;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.commit.Committer;
import dev.clicksieve.application.commit.RunStore;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.BatchTask;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.order.SliceOutline;
import dev.clicksieve.application.order.SlicePlace;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.refresh.CurrentReferences;
import dev.clicksieve.benchmarks.tracker.LogFormat;
import dev.clicksieve.benchmarks.tracker.Tracker;
import dev.clicksieve.benchmarks.tracker.TrackerLogs;
import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.engine.operator.Operators;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.part.LocalExecutor;
import dev.clicksieve.engine.part.PartLines;
import dev.clicksieve.engine.plan.Expression;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.read.Feed;
import dev.clicksieve.engine.read.SliceFeed;
import dev.clicksieve.engine.reference.CompactContainers;
import dev.clicksieve.engine.vector.FlagVector;
import dev.clicksieve.engine.vector.TextVector;
import dev.clicksieve.engine.vector.Vector;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;

/** The billing job on one thread, without Spark or Redis, up to each of its stages. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(value = 1, jvmArgsAppend = "-XX:+UseParallelGC")
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init") // JMH sets up.
public class Stages {
    static final int LINES = 500_000;

    @Param
    public Stage last;

    private Path folder;
    private Job job;
    private Rules rules;

    private List<Slice> slices;

    /** Each includes those before it. */
    public enum Stage {
        READ_AND_SPLIT,
        LAYOUT_AND_TIME,
        PARAMETERS,
        CLIENT_LIST_AND_TABLES,
        KEYED_STAGES_AND_COUNTS
    }

    static void measure() throws RunnerException {
        System.out.println("\nThe stages of the billing job on one thread (JMH)\n\n| | ns a line |\n|---|--:|");
        Map<Stage, Double> upTo = new EnumMap<>(Stage.class);
        new Runner(new OptionsBuilder()
                        .include(Stages.class.getName())
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .run()
                .forEach(result -> upTo.put(
                        Stage.valueOf(result.getParams().getParam("last")),
                        result.getPrimaryResult().getScore()));
        double before = 0;
        for (Map.Entry<Stage, Double> stage : upTo.entrySet()) {
            System.out.printf(Locale.ROOT, "| %s | %.0f |%n", stage.getKey(), stage.getValue() - before);
            before = stage.getValue();
        }
    }

    @Setup
    public void setUp() throws IOException {
        folder = Files.createTempDirectory("clicksieve-stages");
        var unused = TrackerLogs.write(Tracker.USUAL, 1, folder, LINES);
        Path yaml = Files.writeString(
                folder.resolve(Bench.FILE), TrackerLogs.pipeline(LogFormat.NGINX, "{files: logs}", new BenchRedis(1)));
        PipelineFile file = PipelineFile.read(yaml, Map.of());
        job = Job.of(file.pipeline(), new MemoryStore()).withFiles(file.files());
        try (RunStore state = RunStore.open(job);
                Source source = file.files().sample("logs", job.pipeline(), sentence -> {})) {
            rules = new Rules(
                    job.pipeline(),
                    CurrentReferences.of(job, state, new Broadcaster.Local(new CompactContainers()))
                            .refresh(),
                    Instant.now());
            source.resume(Map.of());
            slices = source.plan(new Source.Budget(Integer.MAX_VALUE, Integer.MAX_VALUE))
                    .slices();
        }
    }

    @TearDown
    public void tearDown() throws IOException {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }

    @Benchmark
    @OperationsPerInvocation(LINES)
    public Object upToTheLast() {
        if (last == Stage.KEYED_STAGES_AND_COUNTS) {
            return whole();
        }
        Page page = new Page();
        try (Operators operators = new Operators(page, rules, Map.of())) {
            Feed.Target target = new Loading(page, operators, Plan.of(rules.pipeline()), last);
            return slices.stream()
                    .mapToLong(slice -> new SliceFeed(slice).readInto(target))
                    .sum();
        }
    }

    /** Evaluates the lines as the first batch of a new pipeline. */
    private BatchExecutor.Executed whole() {
        try (RunStore state = RunStore.open(job.withStore(new MemoryStore()));
                Committer committer = state.takeOver(Optional.empty())) {
            var unused = committer.sync();
            BatchTask task = new BatchTask(
                    rules.pipeline(), committer.nextBatch(), rules.now(), Long.MAX_VALUE, null, false, Set.of(), null);
            return new LocalExecutor(List.of(PartLines.of(slices)), rules.references())
                    .execute(task, new FreshLimits(committer));
        }
    }

    private record FreshLimits(Committer committer) implements BatchExecutor.LimitStore {
        @Override
        public Sharding sharding() {
            return committer.sharding();
        }

        @Override
        public List<SlicePlace> merge(List<SliceOutline> slices) {
            return List.of();
        }

        @Override
        public LimitSnapshot snapshotOf(Map<String, TouchedShards> touched) {
            return committer.limitSnapshot(touched);
        }

        @Override
        public void requireRoomFor(Map<String, Long> cellsByName) {}

        @Override
        public void warn(String sentence) {}
    }

    /** Works out what the stages up to one read: each of them for all lines, and the country for the clicks. */
    private static final class Loading implements Feed.Target {
        private final Page page;
        private final Operators operators;
        private final Stage last;
        private final List<Vector> ofAll = new ArrayList<>();
        private final List<FlagVector> isClick;
        private final Vector country;

        Loading(Page page, Operators operators, Plan plan, Stage last) {
            this.page = page;
            this.operators = operators;
            this.last = last;
            Function<Stream<Expression>, List<Vector>> vectorsOf =
                    expressions -> expressions.map(operators::of).toList();
            List<Vector> parameters =
                    vectorsOf.apply(Stream.concat(plan.only().stream(), plan.limits().get(0).key().values().stream()));
            List<Vector> lookUps = vectorsOf.apply(
                    Stream.of(plan.lists().get(0).isListed(), plan.fields().forRule("ad.campaign")));
            ofAll.add(operators.of(plan.time()));
            ofAll.addAll(last == Stage.LAYOUT_AND_TIME ? List.of() : parameters);
            ofAll.addAll(last == Stage.CLIENT_LIST_AND_TABLES ? lookUps : List.of());
            isClick = operators.flags(plan.limits().get(0).only());
            country = operators.of(plan.fields().shown("geo.country_code"));
        }

        @Override
        public void takePage() {
            Selection rows = page.everyRow();
            ofAll.forEach(vector -> vector.load(rows));
            if (last == Stage.CLIENT_LIST_AND_TABLES) {
                country.load(FlagVector.holding(isClick, rows));
            }
        }

        @Override
        public boolean hasRoom() {
            return last != Stage.READ_AND_SPLIT;
        }

        @Override
        public Page page() {
            return page;
        }

        @Override
        public Set<String> fields() {
            return operators.parsedFields();
        }

        @Override
        public TextVector vectorOf(String field) {
            return operators.parsed(field);
        }

        @Override
        public boolean showsLines() {
            return false;
        }
    }
}
