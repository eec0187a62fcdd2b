package dev.clicksieve.benchmarks.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterators;
import com.google.common.io.MoreFiles;
import dev.clicksieve.benchmarks.tracker.LogFormat;
import dev.clicksieve.benchmarks.tracker.TrackerLogs;
import dev.clicksieve.benchmarks.workload.WorkloadLimit;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Rig;
import io.vavr.CheckedRunnable;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** The real command behind senders that post 1,000 lines at a time, each request with a key. */
final class HttpLoad {
    private static final int LINES_PER_REQUEST = 1000;
    private static final int SENDERS = 8;

    private final Bench bench;
    private final int port = Rig.freePort();
    private final AtomicLong requests = new AtomicLong();
    private LongFunction<byte[]> bodies = number -> new byte[0];

    HttpLoad(Bench bench) {
        this.bench = bench;
    }

    /** The billing job's millions of lines a second on the second half of its logs. The first half warms it up. */
    double billingSpeed(TrackerLogs logs) throws IOException {
        List<byte[]> all = new ArrayList<>();
        for (Path log : MoreFiles.listFiles(bench.folder().resolve("logs")).stream()
                .sorted()
                .toList()) {
            try (Stream<String> lines = Files.lines(log)) {
                Iterators.partition(lines.iterator(), LINES_PER_REQUEST)
                        .forEachRemaining(some -> all.add((String.join("\n", some) + "\n").getBytes(UTF_8)));
            }
        }
        bodies = number -> all.get((int) number);
        bench.startOver();
        bench.use(TrackerLogs.pipeline(LogFormat.NGINX, "{http: " + port + "}", bench.redis()));
        try (Child run = bench.start(Billing.HEAP, "run", Bench.FILE).says("Running")) {
            send(all.size() % 2 + all.size() / 2, Duration.ZERO);
            long start = System.nanoTime();
            send(all.size() / 2, Duration.ZERO);
            long millis = Bench.millisSince(start);
            logs.requireExact(bench.redis());
            return Math.floorDiv(all.size(), 2) * (LINES_PER_REQUEST / 1000.0) / millis;
        }
    }

    void measure() throws IOException {
        byte[][] chunks = bench.workload(0).nextChunks(1000, LINES_PER_REQUEST);
        bodies = number -> chunks[(int) (number % chunks.length)];
        bench.use(bench.pipeline("{http: " + port + "}", WorkloadLimit.NONE));
        System.out.println("\nLive, over HTTP\n");
        try (Child run = bench.start("", "run", Bench.FILE).says("Running")) {
            send(1, Duration.ZERO);
            Queue<Long> millis = send(3000, Duration.ofMillis(10));
            System.out.println("- 100,000 lines/s for 30 s, from cold: acknowledged in a median of "
                    + Bench.percentile(50, millis) + " ms, 99% within " + Bench.percentile(99, millis)
                    + " ms");
            long start = System.nanoTime();
            send(bench.lines() / LINES_PER_REQUEST, Duration.ZERO);
            System.out.println("- as fast as " + SENDERS + " senders can, until all is committed: "
                    + SafeText.number(bench.lines() * 1000 / Bench.millisSince(start)) + " lines/s");
        }
    }

    /** Waits until all the lines are committed. Returns the delays from when a request was due to its answer. */
    private Queue<Long> send(long count, Duration every) {
        Rig.until("the job takes requests", this::takesRequests);
        long first = requests.get();
        long start = System.nanoTime();
        Queue<Long> millis = new ConcurrentLinkedQueue<>();
        CheckedRunnable sender = () -> {
            try (Socket socket = Rig.connect(port)) {
                socket.setTcpNoDelay(true);
                BufferedReader answers = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
                for (long number = requests.getAndIncrement();
                        number < first + count;
                        number = requests.getAndIncrement()) {
                    long due = start + (number - first) * every.toNanos();
                    Rig.pause(Duration.ofNanos(due - System.nanoTime()));
                    post(number, socket, answers);
                    millis.add(Bench.millisSince(due));
                }
            }
        };
        Stream.generate(() -> CompletableFuture.runAsync(sender.unchecked(), work -> new Thread(work).start()))
                .limit(SENDERS)
                .toList()
                .forEach(CompletableFuture::join);
        requests.set(first + count);
        Rig.until("each line is counted once", () -> bench.redis().linesRead() == requests.get() * LINES_PER_REQUEST);
        return millis;
    }

    /** A job answers with 503 until it has found its place in the spool. */
    private boolean takesRequests() throws IOException {
        try (Socket socket = Rig.connect(port)) {
            socket.getOutputStream()
                    .write("POST /lines HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n\r\n".getBytes(UTF_8));
            return !new String(socket.getInputStream().readNBytes(12), UTF_8).endsWith("503");
        }
    }

    /** A plain socket leaves more of the two cores to the job than an HTTP client would. */
    private void post(long number, Socket socket, BufferedReader answers) throws IOException {
        byte[] body = bodies.apply(number);
        socket.getOutputStream()
                .write(("POST /lines HTTP/1.1\r\nHost: localhost\r\nIdempotency-Key: " + number + "\r\nContent-Length: "
                                + body.length + "\r\n\r\n")
                        .getBytes(UTF_8));
        socket.getOutputStream().write(body);
        List<String> answer = answers.lines().takeWhile(line -> !line.isEmpty()).toList();
        if (!answer.get(0).startsWith("HTTP/1.1 200")) {
            throw new IllegalStateException(answer.get(0));
        }
    }
}
