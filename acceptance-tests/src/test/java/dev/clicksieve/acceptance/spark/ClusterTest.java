package dev.clicksieve.acceptance.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.launcher.fixture.Attribution;
import dev.clicksieve.launcher.fixture.Billing;
import dev.clicksieve.launcher.fixture.Model;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.launcher.fixture.Scenario;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.SharedRedis;
import io.vavr.control.Try;
import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The submit jar on a standalone cluster of a master and two executor JVMs, one of which is killed with the state of its limits. A third joins later. It runs on the
 * bundled Spark, and on each one that {@code CLICKSIEVE_SPARK_HOMES} names.
 */
class ClusterTest {
    private static final String BUNDLED = "bundled";

    @TempDir
    Path folder;

    private Path home;
    private Map<String, String> environment;

    static Stream<Arguments> setups() {
        String others = System.getenv().getOrDefault("CLICKSIEVE_SPARK_HOMES", "");
        Named<Scenario> ads = Named.of("ads", Model.SCENARIO);
        return Stream.concat(
                Stream.of(
                        Arguments.of(BUNDLED, "Java", "broadcast", ads),
                        Arguments.of(BUNDLED, "Kryo", "join", ads),
                        Arguments.of(BUNDLED, "Kryo", "broadcast", Named.of("billing", new Billing())),
                        Arguments.of(BUNDLED, "Kryo", "broadcast", Named.of("joins", new Attribution()))),
                Arrays.stream(others.split(File.pathSeparator)).map(other -> Arguments.of(other, "Kryo", "sql", ads)));
    }

    @ParameterizedTest
    @MethodSource("setups")
    void countsStayExactThroughSpeculationAndTheDeathOfAnExecutor(
            String spark, String serializer, String strategy, Scenario scenario) throws IOException {
        Assumptions.assumeFalse(spark.isEmpty(), "CLICKSIEVE_SPARK_HOMES names no other Spark to try");
        use(spark);
        List<String> lines = scenario.lines(5, 60_000);
        Project project = scenario.project(
                        folder,
                        "source: {files: '%slogs'}\nstrategy: %s\nstore: %s\n%s"
                                .formatted(
                                        folder.toUri(),
                                        strategy,
                                        SharedRedis.fresh().url(),
                                        // Without output, executors keep the parsed clicks while the limits decide.
                                        scenario instanceof Billing
                                                ? ""
                                                : "output: {files: '" + folder.toUri() + "out', roll: 1s}"))
                .write("logs/a", String.join("\n", lines.subList(0, 20_000)) + "\n");
        String port = String.valueOf(Rig.freePort());
        String master = "spark://127.0.0.1:" + port;
        try (Child leader = daemon("master.Master", "--host", Rig.LOOPBACK, "--port", port, "--webui-port", "0");
                Child worker = worker(master, 2);
                Child run = submit(
                                master,
                                List.of("run", "p.yaml"),
                                "spark.serializer=org.apache.spark.serializer." + serializer + "Serializer",
                                "spark.executor.cores=1",
                                "spark.executor.memory=600m",
                                "spark.speculation=true",
                                "spark.speculation.quantile=0.1",
                                "spark.speculation.multiplier=0",
                                "spark.speculation.minTaskRuntime=1ms")
                        .says("Running")) {
            project.untilRead(20_000);
            Rig.until(
                    "there are two executors", () -> worker.handle().children().count() == 2);
            project.append("logs/a", String.join("\n", lines.subList(20_000, 50_000)) + "\n");
            Rig.until("a task is writing", () -> isStaging() || project.ledger().read() > 20_000);
            worker.handle().children().findFirst().orElseThrow().destroyForcibly();
            project.untilRead(50_000);
            try (Child another = worker(master, 1)) {
                Rig.until("a third executor has registered", this::hasAThirdExecutor);
                project.append("logs/a", String.join("\n", lines.subList(50_000, lines.size())) + "\n");
                project.untilRead(lines.size());
                assertThat(another.handle().children()).hasSize(1);
            }
            assertThat(run.signal("TERM").succeeds().err()).doesNotContain("DAGScheduler", "on the driver alone");
        }
        if (project.ledger().waiting() > 0) {
            project.drain();
        }
        scenario.requireResultsOf(lines, project);
    }

    @Test
    void aRecountRunsOnTheExecutors() throws IOException {
        use(BUNDLED);
        List<String> lines = Model.lines(6, 20_000);
        Project project = Model.project(
                        folder,
                        "source: {files: log}\nstore: " + SharedRedis.fresh().url())
                .write("log", String.join("\n", lines) + "\n");
        project.edit("except: [bot3]", "except: [bot0]").drain().edit("except: [bot0]", "except: [bot3]");
        String port = String.valueOf(Rig.freePort());
        String master = "spark://127.0.0.1:" + port;

        try (Child leader = daemon("master.Master", "--host", Rig.LOOPBACK, "--port", port, "--webui-port", "0");
                Child worker = worker(master, 2);
                Child recount = submit(
                        master,
                        List.of("recount", "p.yaml", "--yes", "--output", "out"),
                        "spark.serializer=org.apache.spark.serializer.KryoSerializer",
                        "spark.executor.memory=600m")) {
            assertThat(recount.succeeds().err()).doesNotContain("on the driver alone");
        }

        new Model(lines).requireEqual(project);
    }

    @Test
    void theSubmitJarServesHttpAndWritesParquetOnTheOldestSpark() throws IOException {
        use(Stream.of(System.getenv()
                        .getOrDefault("CLICKSIEVE_SPARK_HOMES", BUNDLED)
                        .split(File.pathSeparator))
                .findFirst()
                .orElseThrow());
        int port = Rig.freePort();
        Project project = new Project(folder)
                .pipeline(
                        "{name: a, source: {http: " + port + "}, format: json, output: {files: out, format: parquet}}");
        try (Child run = submit("local[1]", List.of("run", "p.yaml")).says("Running")) {
            Rig.until("the lines are taken", () -> {
                try (Socket sender = Rig.connect(port)) {
                    sender.getOutputStream()
                            .write(
                                    "POST /lines HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: 7\r\n\r\n[{},{}]"
                                            .getBytes(UTF_8));
                    return new String(sender.getInputStream().readAllBytes(), UTF_8).startsWith("HTTP/1.1 200");
                }
            });
            project.untilRead(2);
            run.signal("TERM").succeeds();
        }
        assertThat(folder.resolve("out/clicks/000000000001.parquet")).isNotEmptyFile();
    }

    @Test
    void whatCannotWorkOnAClusterIsRefusedWithTheReason() throws IOException {
        use(BUNDLED);
        new Project(folder).pipeline("{name: a, source: {listen: 0}, format: json, tables: {t: {field: x}}}");
        assertThat(submit("spark://127.0.0.1:" + Rig.freePort(), List.of("run", "p.yaml"))
                        .says("executors cannot look a table up in the driver's SQLite file")
                        .exitStatus())
                .isEqualTo(2);
    }

    /** The bundled Spark is the launcher's libraries, less those that only the submit jar may bring. */
    private void use(String spark) throws IOException {
        home = spark.equals(BUNDLED) ? folder.resolve("spark") : Path.of(spark);
        if (spark.equals(BUNDLED)) {
            Files.createDirectories(home.resolve("jars"));
            try (Stream<Path> jars = Files.list(Installed.TARGET.resolve("lib"))) {
                for (Path jar : jars.filter(file -> !file.getFileName()
                                .toString()
                                .matches("(launcher|dev.clicksieve|io.vavr|redis|tools.jackson|classes).*"))
                        .toList()) {
                    Files.createSymbolicLink(home.resolve("jars").resolve(jar.getFileName()), jar);
                }
            }
        }
        try (Stream<Path> jars = Files.list(home.resolve("jars"))) {
            String scala = jars.anyMatch(jar -> jar.toString().contains("spark-core_2.12")) ? "2.12" : "2.13";
            environment =
                    Map.of("SPARK_HOME", home.toString(), "SPARK_SCALA_VERSION", scala, "SPARK_LOCAL_IP", Rig.LOOPBACK);
        }
    }

    private boolean isStaging() {
        String[] staged = folder.resolve("out/_pending")
                .toFile()
                .list((pending, name) -> !new File(pending, name + "/manifest").exists());
        return staged != null && staged.length > 0;
    }

    private boolean hasAThirdExecutor() throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve("work-1"))) {
            return files.filter(file -> file.endsWith("stderr"))
                    .anyMatch(log -> Try.of(() -> Files.readString(log)).get().contains("Initialized BlockManager"));
        }
    }

    private Child worker(String master, int cores) {
        return daemon(
                "worker.Worker",
                "--host",
                Rig.LOOPBACK,
                "--webui-port",
                "0",
                "--cores",
                String.valueOf(cores),
                "--memory",
                "2g",
                "--work-dir",
                folder.resolve("work-" + cores).toString(),
                master);
    }

    private Child daemon(String type, String... arguments) {
        List<String> command = Rig.java(
                home + "/jars/*",
                "-Xmx256m",
                "-XX:TieredStopAtLevel=1",
                // A master or a worker loads none of our classes.
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-Dspark.master.rest.enabled=false",
                "org.apache.spark.deploy." + type);
        command.addAll(List.of(arguments));
        return new Child(folder, command, environment)
                .says(type.endsWith("Master") ? "I have been elected leader" : "Successfully registered");
    }

    private Child submit(String master, List<String> arguments, String... settings) {
        List<String> command = Rig.java(
                home + "/jars/*",
                "-Xmx700m",
                "-XX:TieredStopAtLevel=1",
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                master,
                "--conf",
                "spark.ui.enabled=false",
                "--conf",
                "spark.executor.extraJavaOptions=-XX:TieredStopAtLevel=1");
        Arrays.stream(settings).forEach(setting -> command.addAll(List.of("--conf", setting)));
        command.add(Installed.TARGET.resolve("clicksieve-submit.jar").toString());
        command.addAll(arguments);
        return new Child(folder, command, environment);
    }
}
