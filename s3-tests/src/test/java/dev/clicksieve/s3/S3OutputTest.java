package dev.clicksieve.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.LocalRun;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.source.Sources;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.launcher.Main;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.SharedRedis;
import io.vavr.control.Try;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Output through {@code s3a://} equals the ledger, whichever request of a run is its last. A run that S3 no longer hears
 * leaves there what a kill would, and its successor needs no new JVM.
 */
class S3OutputTest {
    private static S3Server s3;

    @TempDir
    Path folder;

    private RedisProcess redis;
    private Project project;
    private String output;
    private int clicks;

    @BeforeAll
    static void startS3(@TempDir Path folder) throws IOException {
        s3 = new S3Server(folder);
        s3.settings().forEach((key, value) -> System.setProperty("spark.hadoop." + key, value));
    }

    @AfterAll
    static void stopS3() throws IOException {
        s3.close();
    }

    @BeforeEach
    void startRedis() {
        redis = SharedRedis.ofOnesOwn(folder);
    }

    @AfterEach
    void stopRedis() {
        redis.close();
    }

    /** Each step has a pipeline and a folder of its own. */
    private void startPipeline(String name) {
        output = "s3a://bills/" + name;
        clicks = 0;
        project = new Project(folder.resolve(name))
                .pipeline("""
                name: %s
                source: {files: log}
                format: {type: words, fields: [user]}
                blacklists: {bots: {field: user, values: [bot]}}
                output: {files: '%s', roll: 1h}
                store: %s
                """.formatted(name, output, redis.url()))
                .write("log", "");
    }

    private void log() {
        project.append("log", "u" + clicks++ + "\nbot\n");
    }

    /** Makes this many commits, so that a roll has to move a file, or to merge some. */
    private void run(int commits) {
        PipelineFile file = PipelineFile.read(project.folder.resolve("p.yaml"), Map.of());
        Job job = file.jobWithOutput(sentence -> {}).withOptions(RunOptions.NONE.takingOver());
        try (Source source = new Sources(job, file.sources())
                        .open(new Reading(job.pipeline(), false, false, job.notices()));
                var loop = new BatchLoop<>(job, source, new Broadcaster.Local(Containers.PLAIN), () -> 1)) {
            catchUp(loop);
            for (int commit = 0; commit < commits; commit++) {
                log();
                catchUp(loop);
            }
            loop.flushOutput();
        }
    }

    private void catchUp(BatchLoop<Reference> loop) {
        for (LocalRun.runAll(loop); loop.ledger().read() < 2L * clicks; LocalRun.runAll(loop)) {
            Rig.pause(Duration.ofMillis(5));
        }
    }

    /** Returns false if the run has ended before it came to that write. */
    private boolean isCutAfter(int writes, int commits) {
        s3.cutAfter(writes, () -> {});
        Try<Void> outcome = Try.run(() -> run(commits));
        boolean wasCut = s3.mend();
        assertThat(wasCut || outcome.isSuccess()).as("%s", outcome).isTrue();
        return wasCut;
    }

    private List<Map<String, String>> published(String kind) throws IOException {
        Configuration settings = new Configuration();
        s3.settings().forEach(settings::set);
        FileSystem bucket = FileSystem.get(URI.create(output), settings);
        List<Map<String, String>> lines = new ArrayList<>();
        for (FileStatus file : bucket.listStatus(new org.apache.hadoop.fs.Path(output + "/" + kind))) {
            try (InputStream in = bucket.open(file.getPath())) {
                new String(in.readAllBytes(), UTF_8)
                        .lines()
                        .map(Json::readObject)
                        .forEach(lines::add);
            }
        }
        return lines;
    }

    private void requireEachLineOnce() throws IOException {
        Ledger ledger = project.ledger();
        assertThat(List.of(ledger.counted(), ledger.allBlocked())).containsOnly((long) clicks);
        assertThat(published("clicks"))
                .as(output)
                .map(line -> line.get("user"))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, clicks).mapToObj(i -> "u" + i).toList());
        assertThat(published("blocked"))
                .as(output)
                .map(line -> line.get("_id"))
                .hasSize(clicks)
                .doesNotHaveDuplicates();
    }

    @Test
    void aRunEndsAtEachWriteOfItsCommitsAndOfTheirRoll() throws IOException {
        int writes = 0;
        for (boolean wasCut = true; wasCut; writes++) {
            startPipeline("roll" + writes);
            wasCut = isCutAfter(writes, 2);
            run(1);

            requireEachLineOnce();
        }
        assertThat(writes).isGreaterThan(20);
    }

    @Test
    void redisGoesBackAndARunEndsAtEachWriteOfTheRepair() throws IOException {
        int writes = 0;
        for (boolean wasCut = true; wasCut; writes++) {
            startPipeline("back" + writes);
            run(1);
            redis.ask("SAVE");
            run(1);
            redis.restart();
            wasCut = isCutAfter(writes, 0);
            run(0);

            requireEachLineOnce();
        }
        assertThat(writes).isGreaterThan(20);
    }

    @Test
    void theCommandIsKilledDuringARollAndTheNextGoesOn() throws IOException {
        startPipeline("killed");
        log();
        List<String> options = new ArrayList<>(List.of("-XX:TieredStopAtLevel=1"));
        s3.settings().forEach((key, value) -> options.add("-Dspark.hadoop." + key + "=" + value));
        options.addAll(List.of(Main.class.getName(), "run", "p.yaml", "--drain"));
        List<String> command = Rig.java(System.getProperty("java.class.path"), options.toArray(String[]::new));
        try (Child run = new Child(project.folder, command)) {
            project.untilRead(2);
            s3.cutAfter(4, run::close);
            assertThat(run.exitStatus()).isNotZero();
        }
        assertThat(s3.mend()).isTrue();
        log();

        new Child(project.folder, command).succeeds();

        requireEachLineOnce();
    }
}
