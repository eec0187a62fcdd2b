package dev.clicksieve.benchmarks.peer;

import com.google.common.io.MoreFiles;
import dev.clicksieve.benchmarks.tracker.LogFormat;
import dev.clicksieve.benchmarks.tracker.Packing;
import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.benchmarks.workload.WorkloadLimit;
import io.vavr.CheckedRunnable;
import java.io.IOException;
import java.io.Serializable;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What an implementation is given: the folder with the data, and the Redis for the results.
 *
 * @param input {@code csv}, {@code json}, {@code limit/NAME} or {@code billing/FORMAT/PACKING}. The lines are in files,
 *     unless it ends with {@code socket} or {@code kafka/SERVERS/TOPIC}.
 */
record Environment(String folder, BenchRedis redis, String input, long lines) implements Serializable {
    WorkloadLimit limit() {
        return input.startsWith("limit/")
                ? WorkloadLimit.valueOf(input.substring("limit/".length()))
                : WorkloadLimit.NONE;
    }

    boolean isBilling() {
        return input.startsWith("billing/");
    }

    LogFormat trackerFormat() {
        return LogFormat.valueOf(input.split("/", -1)[1]);
    }

    Packing packing() {
        return Packing.valueOf(input.split("/", -1)[2]);
    }

    /** The servers and the topic, if the lines are in Kafka. */
    List<String> kafka() {
        List<String> parts = List.of(input.split("/", -1));
        return parts.contains("kafka") ? parts.subList(parts.size() - 2, parts.size()) : List.of();
    }

    boolean isOverASocket() {
        return input.endsWith("socket");
    }

    List<String> logs() throws IOException {
        Path logs = Path.of(folder, "logs").toAbsolutePath();
        return MoreFiles.listFiles(logs).stream().map(Path::toString).sorted().toList();
    }

    Set<String> blacklist() throws IOException {
        return new HashSet<>(linesOf("blacklist.txt"));
    }

    Map<String, String> categories() throws IOException {
        return rowsOf("products.csv").collect(Collectors.toMap(row -> row[0], row -> row[1]));
    }

    List<String> linesOf(String file) throws IOException {
        return Files.readAllLines(Path.of(folder, file));
    }

    /** The rows below the header of a CSV file that has no quotes. */
    Stream<String[]> rowsOf(String file) throws IOException {
        return linesOf(file).stream().skip(1).map(line -> line.split(",", -1));
    }

    /** Sends all the logs to the first caller, as fast as it takes them, and returns the port. */
    int serveLogs() throws IOException {
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        List<String> logs = logs();
        CheckedRunnable sender = () -> {
            try (server;
                    Socket caller = server.accept()) {
                for (String log : logs) {
                    Files.copy(Path.of(log), caller.getOutputStream());
                }
            }
        };
        new Thread(sender.unchecked()).start();
        return server.getLocalPort();
    }
}
