package dev.clicksieve.acceptance.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Rig;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code close} and {@code lines} beside real processes, and through their kills. */
class CloseBesideRunsTest {
    private static final String RULES = """
            name: ads
            format: {type: words, fields: [time, user]}
            time: {field: time}
            counts: {users: {by: [user], window: 1d}}
            """;

    @TempDir
    Path folder;

    private static Project.Said close(Project project) {
        return project.call("close", "users", "--to", "2024-02-01", "--yes");
    }

    @Test
    void aLineThatWaitsInTheSpoolOrAKilledRunKeepsItsDayOpen() throws IOException {
        int port = Rig.freePort();
        Project project =
                new Project(folder).pipeline(RULES + "source: {listen: " + port + "}\nbatch: {interval: 1m}\n");
        try (Child run = Installed.start(project, "run", "p.yaml").says("Running")) {
            Rig.until(
                    "the first batch is over",
                    () -> project.call("close", "users", "--to", "2024-02-01", "--dry-run")
                            .err()
                            .startsWith("This was a dry run"));
            try (Socket sender = new Socket(InetAddress.getLoopbackAddress(), port)) {
                sender.getOutputStream().write("2024-01-31 ann\n".getBytes(UTF_8));
            }
            Rig.until(
                    "the line is found",
                    () -> project.call("close", "users", "--to", "2024-02-01", "--dry-run")
                            .err()
                            .contains("is not yet read"));
        }

        assertThat(close(project).err()).contains("cannot be closed yet");
        assertThat(close(project.drain()).lines()).anyMatch(row -> row.endsWith("ann 1"));
    }

    @Test
    void aKilledCloseLeavesAWholeStatementOrNone() {
        Project project = new Project(folder)
                .write("log", Project.users(0, 20_000).replace("u", "2024-01-31 u"))
                .pipeline(RULES + "source: {files: log}\n")
                .drain();

        for (String moment : List.of("Statement 1", "statement,corrects")) {
            try (Child close = Installed.start(
                    project, "close", "p.yaml", "users", "--to", "2024-02-01", "--yes", "--format", "csv")) {
                Rig.until(
                        "it prints " + moment,
                        () -> (close.err() + close.out()).contains(moment)
                                || !close.handle().isAlive());
            }
            assertThat(project.call("statement", "users", "--format", "csv")
                            .out()
                            .lines()
                            .count())
                    .isIn(0L, 20_001L);
        }

        assertThat(close(project).err()).contains("statement 1 has closed count users");
        assertThat(project.call("statement", "users", "--list").lines()).hasSize(2);
    }

    @Test
    void linesThatWaitForTheirRollAreFound() {
        Project project = new Project(folder)
                .write("log", "2024-01-31 ann\n")
                .pipeline(RULES + "source: {files: log}\noutput: {files: out, roll: 1h}\n");
        try (Child run = Installed.start(project, "run", "p.yaml").says("Running")) {
            project.untilRead(1);
            project.append("log", "2024-01-31 bob\n").untilRead(2);

            Rig.until(
                    "both lines are found",
                    () -> project.call("lines", "--format", "csv").out().lines().count() == 3);
            assertThat(folder.resolve("out/clicks")).doesNotExist();
        }
    }
}
