package dev.clicksieve.benchmarks.scenario;

import com.google.common.collect.ImmutableMap;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.rig.RedisProcess;
import io.vavr.CheckedConsumer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;

/** Runs the chosen groups, and prints their figures as Markdown. */
@CommandLine.Command(name = "benchmarks/run", mixinStandardHelpOptions = true)
public final class Benchmarks implements Callable<Integer> {
    private static final Path FOLDER = Path.of("benchmarks/target/work").toAbsolutePath();

    static final ImmutableMap<String, CheckedConsumer<Bench>> GROUPS = ImmutableMap.ofEntries(
            Map.entry("files", bench -> new Comparisons(bench).files()),
            Map.entry("variants", bench -> new Comparisons(bench).variants()),
            Map.entry("socket", bench -> new Comparisons(bench).socket()),
            Map.entry("json", bench -> new Comparisons(bench).json()),
            Map.entry("kafka", bench -> new Comparisons(bench).kafka()),
            Map.entry("access-log", bench -> new AccessLogs(bench).measure()),
            Map.entry("sizes", bench -> new Sizes(bench).measure()),
            Map.entry("limits", bench -> new Comparisons(bench).limits()),
            Map.entry("billing", bench -> new Billing(bench).usual()),
            Map.entry("family", bench -> new Billing(bench).family()),
            Map.entry("formats", bench -> new Billing(bench).formats()),
            Map.entry("growth", bench -> new Billing(bench).growth()),
            Map.entry("network", bench -> new Billing(bench).network()),
            Map.entry("farm", bench -> new Billing(bench).clickFarm()),
            Map.entry("joins", bench -> new Joins(bench).besideFlink()),
            Map.entry("partners", bench -> new Joins(bench).alone()),
            Map.entry("cluster", bench -> new Billing(bench).onACluster()),
            Map.entry("keys", bench -> new ManyKeys(bench).measure()),
            Map.entry("recount", bench -> new Recounts(bench).measure()),
            Map.entry("month", bench -> new MonthEnd(bench).measure()),
            Map.entry("live", Live::measure),
            Map.entry("live-billing", Live::measureBilling),
            Map.entry("live-joins", Live::measureJoins),
            Map.entry("http", bench -> new HttpLoad(bench).measure()),
            Map.entry("ways", bench -> new Ways(bench).measure()),
            Map.entry("library", bench -> new Comparisons(bench).library()),
            Map.entry("commands", bench -> new Commands(bench).measure()),
            Map.entry("dashboard", bench -> new Viewers(bench).measure()),
            Map.entry("stages", bench -> Stages.measure()),
            Map.entry("per-line", bench -> PerLine.measure()));

    @CommandLine.Option(names = "--lines")
    private long lines = 20_000_000;

    @CommandLine.Option(names = "--rounds")
    private int rounds = 3;

    @CommandLine.Option(names = "--seed")
    private long seed = 1;

    @CommandLine.Parameters(arity = "0..*", paramLabel = "GROUP")
    private List<String> groups = List.copyOf(GROUPS.keySet());

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmarks()).execute(arguments));
    }

    @Override
    public Integer call() throws IOException {
        for (String name : groups) {
            CheckedConsumer<Bench> group = GROUPS.get(name);
            if (group == null) {
                throw new IllegalArgumentException("there is no group " + name);
            }
            try (RedisProcess redis = new RedisProcess(Files.createDirectories(FOLDER))) {
                group.unchecked().accept(new Bench(FOLDER, new BenchRedis(redis.port()), lines, rounds, seed));
            } finally {
                MoreFiles.deleteRecursively(FOLDER, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        }
        return 0;
    }
}
