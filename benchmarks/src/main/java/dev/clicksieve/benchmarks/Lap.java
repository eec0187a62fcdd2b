package dev.clicksieve.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.acceptance.rig.Child;
import java.io.BufferedReader;
import java.io.InputStreamReader;

/** One contestant's JVM: runs the job several times, and prints the milliseconds of each and its peak memory. */
public final class Lap {
    private Lap() {}

    public static void main(String[] arguments) throws Exception {
        Track track = new Track(Integer.parseInt(arguments[1]), arguments[2], Long.parseLong(arguments[3]));
        Track.Contestant contestant = contestant(arguments[0]);
        BufferedReader judge = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        while (judge.readLine() != null) {
            System.out.println(contestant.run(track).toMillis() + " " + Child.peakMib(ProcessHandle.current()));
        }
        System.exit(0);
    }

    private static Track.Contestant contestant(String name) {
        return switch (name) {
            case "broadcast", "join", "sql" -> track -> ProductRun.run(track, name);
            case "recipe" -> track -> DStreamJobs.run(track, DStreamJobs::broadcastLookup);
            case "rdd-join" -> track -> DStreamJobs.run(track, DStreamJobs::leftOuterJoin);
            case "sql-join" -> track -> DStreamJobs.run(track, SqlJobs::joinEachBatch);
            case "structured" -> track -> SqlJobs.structuredStreaming(track);
            case "flink-windows" -> track -> FlinkJobs.run(track, false);
            case "flink-combining" -> track -> FlinkJobs.run(track, true);
            case "scanner" -> track -> ByteScanner.run(track);
            default -> throw new IllegalArgumentException(name);
        };
    }
}
