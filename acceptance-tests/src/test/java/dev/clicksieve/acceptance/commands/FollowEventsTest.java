package dev.clicksieve.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.SharedRedis;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each user's second click starts a ban. */
class FollowEventsTest {
    @TempDir
    Path folder;

    private Project project(String store) {
        return new Project(folder)
                .pipeline(
                        "name: a\nsource: {files: log}\nformat: {type: csv, fields: [time, user]}\ntime: {field: time}\n"
                                + "limits: {spam: {by: [user], max: 1, per: 1d, ban: {field: user, for: 1h}}}\n"
                                + store);
    }

    private static void ban(String user, Project project) {
        project.append("log", ("2024-01-31 12:00," + user + "\n").repeat(2)).drain();
    }

    private static void awaitLineOf(String user, Child follower) {
        Rig.until("the ban of " + user + " is printed", () -> follower.out().contains(user));
    }

    @Test
    void eachEventIsPrintedOnceThroughARedisThatGoesDownAndBack() {
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder)) {
            Project project = project("store: " + redis.url());
            ban("ann", project);
            redis.ask("SAVE");
            try (Child follower = Installed.start(project, "events", "p.yaml", "--follow", "--format", "json")) {
                ban("bob", project);
                awaitLineOf("bob", follower);
                redis.close();
                follower.says("waiting for it");
                redis.restart();
                ban("eve", project);
                awaitLineOf("eve", follower);

                assertThat(follower.out().lines())
                        .map(line -> line.replaceFirst("\\{.*\"key\":\"(\\w+)\".*}", "$1"))
                        .containsExactly("ann", "bob", "eve");
            }
        }
    }

    @Test
    void onSqliteItFollowsFromBeforeTheFirstRun() {
        Project project = project("");
        try (Child follower = Installed.start(project, "events", "p.yaml", "--follow")) {
            for (String user : List.of("ann", "eve")) {
                ban(user, project);
                awaitLineOf(user, follower);
            }
            assertThat(follower.out().lines()).hasSize(2).allMatch(line -> line.contains("  ban  spam  "));
        }
    }
}
