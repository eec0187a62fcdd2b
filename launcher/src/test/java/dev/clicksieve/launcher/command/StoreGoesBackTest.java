package dev.clicksieve.launcher.command;

import static dev.clicksieve.launcher.fixture.Project.users;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.text.Json;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.SharedRedis;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Redis crashes while no job runs, and comes back from its last save, or empty. */
class StoreGoesBackTest {
    private static final String PRICED = """
            format: {type: csv, fields: [time, user, ad]}
            time: {field: time}
            blacklists: {bots: {field: user, file: bots.txt}}
            tables: {ad: {field: ad, file: ads.csv, key: id}}
            counts: {bill: {window: 1d, sum: ad.cpc}}
            source: {files: logs}
            """;

    @TempDir
    Path folder;

    private RedisProcess redis;

    @BeforeEach
    void startRedis() {
        redis = SharedRedis.ofOnesOwn(folder);
    }

    @AfterEach
    void stopRedis() {
        redis.close();
    }

    private Project project(String settings) {
        return new Project(folder).pipeline("name: back\nstore: " + redis.url() + "\n" + settings);
    }

    private Project counting(String source) {
        return project("format: {type: words, fields: [user]}\ncounts: {all: {}}\nsource: " + source);
    }

    private Project priced() {
        return project(PRICED).write("bots.txt", "nobody\n").write("ads.csv", "id,cpc\na,0.50\n");
    }

    private static String clicks(String user, int times) {
        return ("2024-01-31T12:00:00Z," + user + ",a\n").repeat(times);
    }

    private static String bill(Project project) {
        return project.call("show", "bill", "--format", "json")
                .succeeded()
                .out()
                .replaceAll(".*\"key\":\\{},|[\"}\\]\n]", "");
    }

    @Test
    void theNextRunStopsAtALogThatWasCountedAndHasBeenDeleted() {
        Project project =
                counting("{files: logs}").write("logs/a.log", users(0, 100)).drain();
        redis.ask("SAVE");
        project.write("logs/b.log", users(100, 150)).drain().delete("logs/b.log");
        redis.restart();

        Project.Said refusal = project.append("logs/a.log", users(150, 160)).call("run", "--drain");
        assertThat(refusal.status()).isEqualTo(1);
        assertThat(refusal.err()).contains("logs/b.log", "--skip-gap");

        project.call("run", "--drain", "--skip-gap").succeeded();
        assertThat(project.call("show", "all", "--format", "json").out())
                .contains("\"clicks\":110", "\"partial\":true");
    }

    @Test
    void onlyTheFirstRunAndTheOneAfterResetStartNow() {
        Project project = counting("{files: 'logs/web*', start: now}").write("logs/.keep", "");
        project.call("run", "--drain");
        project.write("logs/web.log", users(0, 30)).edit("logs/web*", "logs/*");
        assertThat(project.drain().ledger().read()).isEqualTo(30);

        project.call("reset", "--yes").succeeded();
        assertThat(project.drain()
                        .append("logs/web.log", users(30, 80))
                        .drain()
                        .ledger()
                        .read())
                .isEqualTo(50);

        project.append("logs/web.log", users(80, 110));
        redis.restart();
        assertThat(project.drain().ledger().read()).isEqualTo(80);
    }

    @Test
    void linesThatAreReadAgainKeepTheirPricesAndTheOutputHasEachOnce() {
        Project project = priced().append("p.yaml", "output: {files: out}\nbatch: {interval: 50ms}")
                .write("logs/a.log", clicks("ann", 10))
                .drain();
        redis.ask("SAVE");
        project.append("logs/a.log", clicks("ann", 70) + clicks("bot", 20)).drain();
        project.write("ads.csv", "id,cpc\na,2.00\n").write("bots.txt", "bot\n");
        redis.restart();

        assertThat(bill(project.drain())).isEqualTo("clicks:80,sum:40.00");
        assertThat(project.notices()).contains("list bots");

        project.append("logs/a.log", clicks("bob", 1)).drain().move("logs/a.log", "logs/a.log.1");
        redis.ask("FLUSHALL");
        assertThat(bill(project.write("logs/a.log", clicks("cy", 1)).drain())).isEqualTo("clicks:82,sum:44.00");
        assertThat(project.output("clicks")).hasSize(82);
    }

    @Test
    void aLineThatIsWrittenAgainHasItsIdAlsoAfterARotationAndInARecount() {
        Project project = counting("{files: logs}\noutput: {files: out}\nbatch: {interval: 50ms}")
                .write("logs/a.log", "ann\nann\n")
                .write("logs/b.log", "ann\nann\nbob\n")
                .drain()
                .move("logs/a.log", "logs/a.log.1")
                .write("logs/a.log", "ann\n")
                .drain();
        List<String> takenAway = idsIn(project);
        project.move("out/clicks", "taken");

        redis.ask("FLUSHALL");
        project.move("logs/b.log", "logs/b.log.1").drain();
        project.call("recount", "--yes", "--output", project.path("restated/out"))
                .succeeded();

        assertThat(takenAway).hasSize(6).doesNotHaveDuplicates();
        assertThat(idsIn(project)).containsExactlyInAnyOrderElementsOf(takenAway);
        assertThat(idsIn(new Project(folder.resolve("restated")))).containsExactlyInAnyOrderElementsOf(takenAway);
    }

    @Test
    void aClickKeepsItsIdIfAnEarlierGenerationWithTheSameFirstLineHasGone() {
        Project project = priced().append("p.yaml", "output: {files: out}\nbatch: {interval: 50ms}")
                .write("logs/a.log", "# opened\n" + clicks("ann", 1))
                .drain()
                .move("logs/a.log", "logs/a.log.1")
                .write("logs/a.log", "# opened\n" + clicks("bob", 2))
                .drain();
        List<String> takenAway = idsIn(project);
        project.move("out/clicks", "taken").delete("logs/a.log.1");

        redis.ask("FLUSHALL");
        project.call("run", "--drain", "--skip-gap").succeeded();

        assertThat(idsIn(project)).hasSize(2).isSubsetOf(takenAway);
    }

    private static List<String> idsIn(Project project) {
        return project.output("clicks").stream()
                .map(line -> Json.readObject(line).get("_id"))
                .toList();
    }

    @Test
    void theWindowsOfALostRecountArePartialUntilItIsRepeated() {
        Project project = priced().write("logs/a.log", clicks("ann", 60) + clicks("bot", 40))
                .drain();
        redis.ask("SAVE");
        String[] range = {"--from", "2024-01-31", "--to", "2024-02-01", "--yes"};
        project.write("bots.txt", "bot\n").call("recount", range).succeeded();
        redis.restart();

        for (int runs = 0; runs < 2; runs++) {
            assertThat(bill(runs == 0 ? project : project.drain())).contains("clicks:100", "partial:true");
            assertThat(project.notices())
                    .contains("recount FILE --from 2024-01-31T00:00:00Z --to 2024-02-01T00:00:00Z");
        }
        project.call("recount", range).succeeded();
        assertThat(bill(project.drain())).isEqualTo("clicks:60,sum:30.00");
    }
}
