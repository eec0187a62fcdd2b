package dev.clicksieve.acceptance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Child;
import dev.clicksieve.acceptance.rig.KafkaProcess;
import dev.clicksieve.acceptance.rig.RedisProcess;
import dev.clicksieve.acceptance.rig.Rig;
import io.vavr.control.Try;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The real process under a steady stream, with limits and file output on, through faults in a seeded order. At the end,
 * the counts, the ledger and the output equal the model's. {@code -Dclicksieve.faults} says how many faults there are.
 */
class FaultTest {
    private static final int FAULTS = Integer.getInteger("clicksieve.faults", 12);
    private static final long SEED = Long.getLong("clicksieve.seed", 1);

    @TempDir
    Path folder;

    private final Random random = new Random(SEED);
    private final List<String> sent = new ArrayList<>();
    private RedisProcess redis;
    private Tripwire wire;
    private Project project;
    private Child run;
    private boolean allowsTwoRuns = true;

    @BeforeEach
    void startRedis() throws IOException {
        redis = SharedRedis.ofOnesOwn(folder);
        wire = new Tripwire(redis.port());
    }

    @AfterEach
    void stopAll() throws IOException {
        Optional.ofNullable(run).ifPresent(Child::close);
        wire.close();
        redis.close();
    }

    @Test
    void fromFilesThatRotate() {
        new Project(folder).write("logs/app.log", "");
        endure("{files: logs/app.log*}", lines -> {
            project.append("logs/app.log", String.join("\n", lines) + "\n");
            Path log = folder.resolve("logs/app.log");
            if (sent.size() % 14_000 == 0) {
                Files.move(log, Path.of(log + "." + sent.size()));
            } else if (sent.size() % 7000 == 0) {
                Files.copy(log, Path.of(log + "." + sent.size()));
                Files.write(log, new byte[0]);
            }
        });
        new Model(sent).requireEqual(project);
    }

    @Test
    void fromKafka() {
        try (KafkaProcess kafka = new KafkaProcess(folder);
                KafkaProducer<String, String> producer = kafka.producer(Map.of())) {
            String topic = kafka.newTopic(3, Map.of());
            endure("{kafka: {servers: '" + kafka.servers() + "', topic: " + topic + "}}", lines -> {
                for (String line : lines) {
                    // Every limit is by user, so only each user's own order matters.
                    var unused = producer.send(new ProducerRecord<>(topic, line.split(",", -1)[3], line));
                }
                producer.flush();
            });
        }
        new Model(sent).requireEqual(project);
    }

    @Test
    void fromASocketForEveryLineThatReachedTheSpool() throws IOException {
        int port = Rig.freePort();
        allowsTwoRuns = false;
        AtomicReference<Socket> socket = new AtomicReference<>(new Socket());
        endure("{listen: " + port + "}", lines -> {
            try {
                socket.get().getOutputStream().write((String.join("\n", lines) + "\n").getBytes(UTF_8));
            } catch (IOException runWasKilled) {
                socket.get().close();
                Try.of(() -> new Socket(InetAddress.getLoopbackAddress(), port)).forEach(socket::set);
            }
        });
        socket.get().close();
        try (Stream<Path> files = Files.list(folder.resolve(".clicksieve/model/spool"))) {
            List<String> spooled = files.filter(file -> file.toString().endsWith(".log"))
                    .sorted()
                    .flatMap(file ->
                            new String(Try.of(() -> Files.readAllBytes(file)).get(), UTF_8).lines())
                    .toList();
            assertThat(spooled.size()).isGreaterThan(sent.size() / 4);
            new Model(spooled).requireEqual(project);
        }
    }

    private void endure(String source, io.vavr.CheckedConsumer<List<String>> send) {
        project = Model.project(
                folder, "source: " + source + "\noutput: {files: out}\nbatch: {interval: 100ms}\nstore: " + wire.url());
        run = project.start("run", "p.yaml");
        AtomicBoolean over = new AtomicBoolean();
        CompletableFuture<Void> traffic = CompletableFuture.runAsync(
                () -> {
                    for (Random lines = new Random(SEED); !over.get(); Rig.pause(Duration.ofMillis(25))) {
                        List<String> next = LongStream.range(sent.size(), sent.size() + 50L)
                                .mapToObj(id -> Model.line(id, lines))
                                .toList();
                        sent.addAll(next);
                        send.unchecked().accept(next);
                    }
                },
                work -> new Thread(work).start());
        try {
            List<Runnable> faults = new ArrayList<>();
            while (faults.size() < FAULTS) {
                List<Runnable> round = everyFault();
                Collections.shuffle(round, random);
                faults.addAll(round);
            }
            for (Runnable fault : faults.subList(0, FAULTS)) {
                untilItCommits();
                fault.run();
            }
            untilItCommits();
        } finally {
            over.set(true);
        }
        traffic.join();
        run.signal("TERM").succeeds();
        project.start("run", "p.yaml", "--drain").succeeds();
        System.out.println(FAULTS + " faults over " + sent.size() + " lines from " + source);
    }

    private List<Runnable> everyFault() {
        List<Runnable> faults = new ArrayList<>(List.of(
                this::killAtRandom,
                this::killAtRandom,
                this::loseLastCommits,
                this::runOutOfMemory,
                this::startASecondRun));
        for (Tripwire.Step step : EnumSet.range(Tripwire.Step.READING_LIMITS, Tripwire.Step.AFTER_EXEC)) {
            faults.add(() -> wire.breakAt(step, this::killAndRestart));
        }
        for (Tripwire.Step step : EnumSet.range(Tripwire.Step.BEFORE_EXEC, Tripwire.Step.LATE_EXEC)) {
            faults.add(() -> wire.breakAt(step, () -> {}));
        }
        return faults;
    }

    private void untilItCommits() {
        Supplier<String> batch =
                () -> redis.ask("HGET", "clicksieve:{model}:head", "batch-id").replace("none", "");
        String before = batch.get();
        Rig.until(
                "the run commits", () -> !run.handle().isAlive() || !batch.get().equals(before));
        assertThat(run.handle().isAlive()).as(run.err()).isTrue();
    }

    private void killAndRestart() {
        run.close();
        run = project.start("run", "p.yaml");
    }

    private void killAtRandom() {
        Rig.pause(Duration.ofMillis(random.nextInt(500)));
        killAndRestart();
    }

    private void loseLastCommits() {
        redis.ask("SAVE");
        if (random.nextBoolean()) {
            killAndRestart();
        }
        untilItCommits();
        untilItCommits();
        redis.restart();
    }

    private void runOutOfMemory() {
        redis.ask("CONFIG", "SET", "maxmemory", "1");
        Rig.pause(Duration.ofMillis(600));
        run.says("is out of memory");
        redis.ask("CONFIG", "SET", "maxmemory", "0");
    }

    private void startASecondRun() {
        Child first = run;
        Child second = project.start("run", "p.yaml");
        run = allowsTwoRuns ? second : first;
        assertThat((allowsTwoRuns ? first.says("a newer run has taken over") : second.says("in use by another run"))
                        .exitStatus())
                .isEqualTo(1);
    }
}
