package dev.clicksieve.benchmarks.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.benchmarks.tracker.FunnelLogs;
import dev.clicksieve.benchmarks.tracker.LogFormat;
import dev.clicksieve.benchmarks.tracker.Tracker;
import dev.clicksieve.benchmarks.tracker.TrackerLogs;
import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.benchmarks.workload.Workload;
import dev.clicksieve.benchmarks.workload.WorkloadLimit;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Rig;
import io.vavr.CheckedRunnable;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import redis.clients.jedis.RedisClient;

/** The real command on a live socket: its start, its delay, a surge, its idle cost, and what a kill loses. */
final class Live {
    private static final int TICKS_PER_SECOND = 200;
    private static final int USUAL_RATE = 100_000;

    private final Bench bench;
    private final int port = Rig.freePort();

    /** Lines at the usual rate. They are sent again once all have been. */
    private final byte[][] ticks;

    private final AtomicLong sent = new AtomicLong();

    /** @param pipelineOf is given the source's setting */
    private Live(Bench bench, LongFunction<String> lineAt, int seconds, UnaryOperator<String> pipelineOf)
            throws IOException {
        this.bench = bench;
        ticks = ticksOf(lineAt, seconds);
        bench.use(pipelineOf.apply("{listen: " + port + "}"));
    }

    static void measure(Bench bench) throws IOException {
        Workload workload = bench.workload(0);
        new Live(bench, second -> workload.next(), 30, source -> bench.pipeline(source, WorkloadLimit.NONE))
                .measureAll();
    }

    static void measureBilling(Bench bench) throws IOException {
        TrackerLogs logs = new TrackerLogs(Tracker.USUAL, bench.seed(), bench.folder(), 60L * USUAL_RATE);
        new Live(bench, logs::next, 60, source -> TrackerLogs.pipeline(LogFormat.NGINX, source, bench.redis()))
                .measureDelay();
    }

    static void measureJoins(Bench bench) throws IOException {
        FunnelLogs logs = new FunnelLogs(Tracker.USUAL, bench.seed(), bench.folder(), 60L * USUAL_RATE);
        new Live(
                        bench,
                        logs::next,
                        60,
                        source ->
                                FunnelLogs.withBothJoins(TrackerLogs.pipeline(LogFormat.NGINX, source, bench.redis())))
                .measureDelay();
    }

    /** The text that is sent at each tick of so many seconds. The function gives a line of each second. */
    static byte[][] ticksOf(LongFunction<String> lineAt, int seconds) {
        return IntStream.range(0, seconds * TICKS_PER_SECOND)
                .mapToObj(tick -> Stream.generate(() -> lineAt.apply(tick / TICKS_PER_SECOND))
                        .limit(USUAL_RATE / TICKS_PER_SECOND)
                        .collect(Collectors.joining("\n", "", "\n"))
                        .getBytes(UTF_8))
                .toArray(byte[][]::new);
    }

    private void measureAll() throws IOException {
        System.out.println("\nLive, from a socket\n");
        long start = System.nanoTime();
        try (Child run = bench.start("", "run", Bench.FILE);
                Socket socket = Rig.connect(port)) {
            send(socket, 1);
            Rig.until("the first result", () -> bench.redis().linesRead() > 0);
            System.out.println("- first result: " + Bench.millisSince(start) + " ms after the command");
            System.out.println("- status: " + bench.millisOf("", "status", Bench.FILE) + " ms");
            System.out.println("- 100,000 lines/s for 30 s, from cold: " + delays(socket, 1, 30));
            System.out.println("- then 900,000 lines/s for 30 s: " + delays(socket, 9, 30));
            Rig.pause(Duration.ofSeconds(10));
            Duration before = run.handle().info().totalCpuDuration().orElseThrow();
            Rig.pause(Duration.ofSeconds(20));
            Duration idle = run.handle().info().totalCpuDuration().orElseThrow().minus(before);
            System.out.println("- idle: " + idle.toMillis() / 200.0 + "% of a core");
        }
        List<Long> lost = new ArrayList<>();
        for (int kill = 0; kill < 10; kill++) {
            lost.add(lostByAKill(kill));
        }
        System.out.println("- lines sent but not yet in the spool, at each of ten kills at 100,000 lines/s: " + lost);
    }

    private void measureDelay() throws IOException {
        try (Child run = bench.start("", "run", Bench.FILE);
                Socket socket = Rig.connect(port)) {
            send(socket, 1);
            Rig.until("the first result", () -> bench.redis().linesRead() > 0);
            System.out.println("\nThe billing job, live from a socket\n");
            System.out.println("- 100,000 lines/s for 15 s, from cold: " + delays(socket, 1, 15));
            System.out.println("- for 15 s more: " + delays(socket, 1, 15));
            System.out.println("- for 30 s more: " + delays(socket, 1, 30));
        }
    }

    private long lostByAKill(int kill) throws IOException {
        long before = sent.get() - bench.redis().linesRead();
        try (Child run = bench.start("", "run", Bench.FILE).says("Running");
                Socket socket = Rig.connect(port)) {
            CompletableFuture<Void> killed = CompletableFuture.runAsync(
                    run::close, CompletableFuture.delayedExecutor(2000 + 37L * kill, TimeUnit.MILLISECONDS));
            try {
                paced(socket, 1, 10, new ArrayDeque<>());
            } catch (IOException senderHasNoticed) {
                killed.join();
            }
        }
        bench.start("", "run", Bench.FILE, "--drain").succeeds();
        return sent.get() - bench.redis().linesRead() - before;
    }

    /** From when each tick was due to be sent until its lines could be read in Redis. */
    private String delays(Socket socket, int times, int seconds) {
        Queue<long[]> awaited = new ConcurrentLinkedQueue<>();
        CheckedRunnable sender = () -> paced(socket, times, seconds, awaited);
        CompletableFuture<Void> sending = CompletableFuture.runAsync(sender.unchecked());
        List<Long> millis = new ArrayList<>();
        try (RedisClient client = bench.redis().connect()) {
            while (!sending.isDone() || !awaited.isEmpty()) {
                long read = Long.parseLong(client.hget(BenchRedis.LEDGER, "read"));
                while (!awaited.isEmpty() && awaited.element()[0] <= read) {
                    millis.add(Bench.millisSince(awaited.remove()[1]));
                }
                Rig.pause(Duration.ofMillis(5));
            }
        }
        sending.join();
        return "median " + Bench.percentile(50, millis) + " ms, 99% within " + Bench.percentile(99, millis)
                + " ms, longest " + Bench.percentile(100, millis) + " ms, "
                + (sent.get() - bench.redis().linesRead()) + " lines lost";
    }

    private void paced(Socket socket, int times, int seconds, Queue<long[]> awaited) throws IOException {
        long start = System.nanoTime();
        for (int tick = 0; tick < seconds * TICKS_PER_SECOND; tick++) {
            long due = start + tick * (1_000_000_000L / TICKS_PER_SECOND);
            Rig.pause(Duration.ofNanos(due - System.nanoTime()));
            send(socket, times);
            awaited.add(new long[] {sent.get(), due});
        }
    }

    private void send(Socket socket, int times) throws IOException {
        for (int i = 0; i < times; i++) {
            socket.getOutputStream().write(ticks[(int) (sent.get() / (USUAL_RATE / TICKS_PER_SECOND) % ticks.length)]);
            sent.addAndGet(USUAL_RATE / TICKS_PER_SECOND);
        }
    }
}
