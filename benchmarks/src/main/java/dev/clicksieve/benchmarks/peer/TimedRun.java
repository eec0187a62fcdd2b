package dev.clicksieve.benchmarks.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.rig.Child;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.stream.Collectors;

/** The JVM of one implementation. For each line that it is sent, it prints a run's milliseconds and its peak memory. */
public final class TimedRun {
    private TimedRun() {}

    public static void main(String[] arguments) throws Exception {
        BenchRedis redis = new BenchRedis(Integer.parseInt(arguments[1]));
        Environment environment = new Environment("", redis, arguments[2], Long.parseLong(arguments[3]));
        BufferedReader driver = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        while (driver.readLine() != null) {
            Duration run = run(arguments[0], environment);
            System.out.println(run.toMillis() + " " + Child.peakMib(ProcessHandle.current()));
        }
        System.exit(0);
    }

    /** Leaves the other engine's Kryo out of a class path: Spark and Flink each bring one, in the same package. */
    public static String classPathOf(String implementation, String whole) {
        String foreign = implementation.startsWith("flink") ? ".*/(kryo-shaded|chill)[^/]*" : ".*/(flink-|kryo-5)[^/]*";
        return Arrays.stream(whole.split(":"))
                .filter(entry -> !entry.matches(foreign))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(":"));
    }

    /** Does the whole job once, and says how long that took from the moment that its engine was up. */
    private static Duration run(String implementation, Environment environment) throws Exception {
        return switch (implementation) {
            case "broadcast", "join", "sql" -> ProductRun.run(environment, implementation);
            case "json", "parquet" -> ProductRun.withOutput(environment, implementation);
            case "device" -> ProductRun.withDeviceAndDomain(environment);
            case "network" -> ProductRun.asAnAdNetwork(environment);
            case "farm" -> ProductRun.withADistinctLimit(environment);
            case "joins" -> ProductRun.withBothJoins(environment);
            case "sqlite" -> ProductRun.onSqlite(environment);
            case "inflate" -> Transports.inflate(environment);
            case "receive" -> Transports.receive(environment);
            case "consume" -> Transports.consume(environment);
            case "sieve-requests" -> DStreamJobs.run(environment, LibraryJobs::sieveOfRequests);
            case "hand-requests" -> DStreamJobs.run(environment, LibraryJobs::requestsByHand);
            case "sink-rdd" -> SinkJobs.run(environment, SinkJobs::countRdds);
            case "sink-dataset" -> SinkJobs.run(environment, SinkJobs::countDatasets);
            case "sink-dstream" -> SinkJobs.run(environment, SinkJobs::countDStream);
            case "sink-query" -> SinkJobs.run(environment, SinkJobs::countQuery);
            case "sink-clicks" -> SinkJobs.run(environment, SinkJobs::countClicks);
            case "sieve-rdd" -> DStreamJobs.run(environment, LibraryJobs::sieveOfRdds);
            case "sieve-dataset" -> SqlJobs.onText(environment, LibraryJobs::sieveOfDatasets);
            case "sql-text" -> SqlJobs.onText(environment, SqlJobs::splitAndJoin);
            case "recipe" -> DStreamJobs.run(environment, DStreamJobs::broadcastLookup);
            case "rdd-join" -> DStreamJobs.run(environment, DStreamJobs::leftOuterJoin);
            case "sql-join" -> DStreamJobs.run(environment, SqlJobs::joinEachBatch);
            case "structured" -> SqlJobs.structuredStreaming(environment);
            case "flink-windows" -> FlinkJobs.run(environment, false);
            case "flink-combining" -> FlinkJobs.run(environment, true);
            case "flink-joins" -> FlinkJoins.run(environment);
            case "flink-hashmap", "flink-rocksdb" ->
                environment.isBilling()
                        ? FlinkBilling.run(environment, implementation.substring("flink-".length()))
                        : FlinkLimits.run(environment, implementation.substring("flink-".length()));
            case "scanner" -> environment.isBilling() ? BillingScanner.run(environment) : ByteScanner.run(environment);
            default -> throw new IllegalArgumentException(implementation);
        };
    }
}
