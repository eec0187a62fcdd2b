package dev.clicksieve.acceptance.systems;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Status;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Database;
import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.SharedRedis;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lists and tables from real databases, and from other programs' keys in a real Redis. */
class ExternalDataTest {
    private static final String PIPELINE = """
            name: ads
            source: {files: log}
            format: {type: csv, fields: [user, ad]}
            blacklists:
              bots: {field: user, refresh: 100ms, %s}
            tables:
              ad: {field: ad, key: id, refresh: 100ms, %s}
            counts:
              spend: {by: [ad.campaign], sum: ad.cpc}
            """;

    @TempDir
    Path folder;

    private static String sql(String url, String query) {
        return "sql: {url: \"" + url + "\", query: \"" + query + "\"}";
    }

    private static String redis(String address, String key) {
        return "redis: {address: \"" + address + "\", key: \"" + key + "\"}";
    }

    /** Drives the pipeline in this thread, on a clock that moves while the test waits. */
    private static TestDriver driver(Project project) {
        return TestDriver.of(
                PipelineFile.read(project.folder.resolve("p.yaml"), Map.of()).job(sentence -> {}), Instant.now());
    }

    private static void until(TestDriver driver, String what, Predicate<String> holdsOfTheNotices) {
        Rig.until(what, () -> {
            driver.advance(Duration.ofMillis(100));
            return holdsOfTheNotices.test(
                    String.join("\n", driver.results().status().notices()));
        });
    }

    private static List<String> verdicts(TestDriver driver, String... lines) {
        return driver.send(lines).stream()
                .map(fate -> fate instanceof Fate.Counted counted
                        ? counted.click().get("ad.campaign") + " "
                                + counted.click().get("ad.cpc")
                        : "blocked")
                .toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void pricesStartAtTheMillisecondThatADatabaseGivesInThePipelinesZone(boolean isPostgresql) throws Exception {
        try (Database database = new Database(folder, isPostgresql)) {
            database.execute(
                    "CREATE TABLE ads (id int, cpc decimal(6, 2), since "
                            + (isPostgresql ? "timestamp(3))" : "datetime(3))"),
                    "INSERT INTO ads VALUES (1, 0.40, NULL), (1, 0.50, '2024-03-01 12:00:00.250')");
            Project project = new Project(folder.resolve("job"))
                    .pipeline("""
                            name: ads
                            source: {files: log}
                            format: {type: csv, fields: [time, ad]}
                            time: {field: time, zone: Asia/Tokyo}
                            tables:
                              ad: {field: ad, key: id, valid-from: since, %s}
                            counts:
                              spend: {by: [ad.cpc]}
                            """.formatted(sql(database.url(), "SELECT * FROM ads")))
                    .write("log", "2024-03-01T03:00:00.249Z,1\n2024-03-01T03:00:00.250Z,1\n2024-03-02,1\n");

            assertThat(project.drain().rows("spend")).containsExactly("0.50,2", "0.40,1");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDatabaseIsFollowedThroughEditsAndAnOutageAndIsNeverWrittenTo(boolean isPostgresql) throws Exception {
        try (Database database = new Database(folder, isPostgresql)) {
            database.execute(
                    "CREATE TABLE bots (name varchar(20))",
                    "INSERT INTO bots VALUES (' bot '), ('# 2'), (NULL)",
                    "CREATE TABLE ads (id int, campaign varchar(20), cpc decimal(6, 2))",
                    "INSERT INTO ads VALUES (1, '冬季', 0.40), (2, NULL, 1)");
            Project project = new Project(folder.resolve("job"))
                    .pipeline(PIPELINE.formatted(
                            sql(database.url(), "SELECT name, 1 FROM bots"), sql(database.url(), "SELECT * FROM ads")))
                    .write("log", "ann,1\nbot,1\n");
            assertThat(project.drain().rows("spend")).containsExactly("冬季,1,0.40");

            try (TestDriver driver = driver(project.edit("name: ads", "name: driven"))) {
                assertThat(verdicts(driver, "# 2,1", ",2", "ann,3"))
                        .containsExactly("blocked", " 1.00", "unknown unknown");

                database.close();
                until(
                        driver,
                        "both are stale",
                        notices -> notices.contains("last good version of list bots")
                                && notices.contains("last good version of table ad"));
                assertThat(driver.results().status().notices().toString()).doesNotContain(Database.PASSWORD);
                assertThat(verdicts(driver, "bot,1", "ann,1")).containsExactly("blocked", "冬季 0.40");

                database.start();
                database.execute("DELETE FROM bots", "INSERT INTO ads VALUES (1, 'other', 9)");
                until(driver, "the empty list is held back", notices -> notices.contains("list bots is held back"));
                assertThat(verdicts(driver, "bot,1")).containsExactly("blocked");
                driver.advance(Duration.ofMinutes(10));
                until(
                        driver,
                        "the list is empty, and the table refused",
                        notices -> notices.contains("list bots is empty")
                                && notices.contains("key '1' has different rows"));
                assertThat(verdicts(driver, "bot,1")).containsExactly("冬季 0.40");
                database.execute("DELETE FROM ads");
                until(driver, "the empty table is refused", notices -> notices.contains("returned no rows, but"));
                assertThat(project.call("check").err()).contains("it had rows before");
                database.execute("INSERT INTO bots VALUES ('bot')", "INSERT INTO ads VALUES (1, 'spring', 2)");
                until(
                        driver,
                        "both are current",
                        notices -> !notices.contains("list bots is") && !notices.contains("last good version"));
                assertThat(verdicts(driver, "bot,1", "ann,1")).containsExactly("blocked", "spring 2.00");
            }

            assertThat(project.edit(
                                    "SELECT name, 1 FROM bots",
                                    (isPostgresql ? "COMMIT; " : "") + "DELETE FROM bots RETURNING name")
                            .call("check")
                            .err())
                    .containsIgnoringCase("read")
                    .containsIgnoringCase("only transaction");
            assertThat(project.edit(
                                    (isPostgresql ? "COMMIT; " : "") + "DELETE FROM bots RETURNING name",
                                    "SELECT name FROM bots")
                            .edit("SELECT * FROM ads", "SELECT id FROM ads")
                            .call("check")
                            .err())
                    .contains("table ad has no column 'campaign'; it has id");
            assertThat(project.edit(Database.PASSWORD, "wrong-Pw").call("check").err())
                    .contains("cannot read from jdbc:", "reader")
                    .doesNotContain("wrong-Pw");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:postgresql://127.0.0.1:port/db?password=s3cret",
                "jdbc:mysql://me:s3cret@127.0.0.1/db",
                "jdbc:mariadb://me:s3cret?x@127.0.0.1/db",
                "jdbc:oracle:thin:me/s3cret@127.0.0.1:1:db",
                "jdbc:sqlserver://127.0.0.1;password=s3cret",
                "jdbc:other:password=s3cret",
                "jdbc:other://:s3cret?x=1@host",
                "jdbc:other://host?password=p@s3cret"
            })
    void aUrlThatCannotBeUsedIsRefusedWithoutItsPassword(String url) {
        Project project = new Project(folder)
                .pipeline(PIPELINE.formatted(sql(url, "SELECT 1"), sql(url, "SELECT 1")))
                .write("log", "");

        assertThat(List.of(project.call("check"), project.call("blacklist add", "bots", "x")))
                .allMatch(
                        said -> said.status() != 0
                                && said.err().contains("jdbc:")
                                && !said.err().contains("s3cret"),
                        "is refused without the password");
    }

    @Test
    void aSetAndHashesInRedisAreFollowedByAUserWhoMayOnlyRead() {
        try (RedisProcess redis =
                SharedRedis.ofOnesOwn(folder, "user reader on >s3cret ~bots ~ad* +@read +@connection")) {
            redis.ask(Stream.concat(
                            Stream.of("SADD", "bots"), IntStream.range(0, 5000).mapToObj(i -> "bot" + i))
                    .toArray(String[]::new));
            redis.ask("HSET", "ad[1]:a:b:v1", "campaign", "winter", "cpc", "0.40", "unused", "x");
            redis.ask("HSET", "ad[1]:2:v1", "cpc", "1");
            redis.ask("HSET", "ad1:3:v1", "campaign", "of another name");
            redis.ask("SET", "ad[1]:4:v1", "of another type");
            redis.ask("SAVE");
            String address = redis.url().replace("//", "//reader:s3cret@");
            Project project = new Project(folder)
                    .pipeline(PIPELINE.formatted(redis(address, "bots"), redis(address, "ad[1]:{}:v1")));

            try (TestDriver driver = driver(project)) {
                assertThat(verdicts(driver, "bot4999,2", "ann,a:b", "ann,2", "ann,3", "ann,4"))
                        .containsExactly("blocked", "winter 0.40", " 1", "unknown unknown", "unknown unknown");
                redis.close();
                until(driver, "the list is stale", notices -> notices.contains("last good version of list bots"));
                assertThat(verdicts(driver, "bot0,2", "ann,2")).containsExactly("blocked", " 1");

                redis.restart();
                redis.ask("DEL", "bots");
                until(driver, "the empty list is held back", notices -> notices.contains("list bots is held back"));
                driver.advance(Duration.ofMinutes(10));
                until(driver, "the list is empty", notices -> notices.contains("list bots is empty"));
                assertThat(verdicts(driver, "bot0,2")).containsExactly(" 1");
            }
        }
    }

    @Test
    void aReloadThatIsHalfDoneJudgesNoClickInThisRunOrTheNext() {
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder)) {
            redis.ask("SADD", "bots", "bot");
            IntStream.range(0, 100).forEach(ad -> redis.ask("HSET", "ad:" + ad, "campaign", "winter", "cpc", "0.40"));
            Project project = new Project(folder)
                    .pipeline(PIPELINE.formatted(redis(redis.url(), "bots"), redis(redis.url(), "ad:{}")));

            try (TestDriver driver = driver(project)) {
                redis.ask("FLUSHALL");
                redis.ask("HSET", "ad:0", "campaign", "spring", "cpc", "2");
                until(
                        driver,
                        "both are held back",
                        notices -> notices.contains("list bots is held back")
                                && notices.contains("1 row in place of 100"));
                assertThat(verdicts(driver, "bot,0", "ann,99")).containsExactly("blocked", "winter 0.40");
            }
            try (TestDriver driver = driver(project)) {
                assertThat(verdicts(driver, "bot,0", "ann,99")).endsWith("blocked", "winter 0.40");
            }
        }
    }

    @Test
    void aStartThatWaitsForAQuerySaysSoAndASignalCancelsIt() throws Exception {
        try (Database database = new Database(folder, true)) {
            Project project = new Project(folder.resolve("job"))
                    .pipeline(PIPELINE.formatted(
                            sql(database.url(), "SELECT pg_sleep(200)"), sql(database.url(), "SELECT 1")))
                    .write("log", "ann,1\n");
            Child run = Installed.start(project, "run", "p.yaml");
            Rig.until(
                    "status names the wait",
                    () -> project.call("status").out().contains("waiting for the source of list bots"));

            assertThat(run.signal("TERM").exitStatus()).isZero();

            assertThat(project.results(Results::status).state()).isEqualTo(Status.State.STOPPED);
            Rig.until("the query has ended", () -> {
                // It divides by zero while the query runs.
                database.execute(
                        "SELECT 1 / (count(*) = 0)::int FROM pg_stat_activity WHERE query LIKE 'SELECT pg_sleep%'");
                return true;
            });
        }
    }

    @Test
    void aTableIsReadFromEveryPrimaryOfACluster() {
        try (RedisProcess one = SharedRedis.ofOnesOwn(folder, "cluster-enabled yes", "cluster-port " + Rig.freePort());
                RedisProcess other =
                        SharedRedis.ofOnesOwn(folder, "cluster-enabled yes", "cluster-port " + Rig.freePort())) {
            one.ask("CLUSTER", "ADDSLOTSRANGE", "0", "8191");
            other.ask("CLUSTER", "ADDSLOTSRANGE", "8192", "16383");
            one.ask(
                    "CLUSTER",
                    "MEET",
                    Rig.LOOPBACK,
                    String.valueOf(other.port()),
                    other.ask("CONFIG", "GET", "cluster-port").replaceAll("\\D", ""));
            Rig.until(
                    "the Cluster is up",
                    () -> Stream.of(one, other)
                            .allMatch(node -> node.ask("CLUSTER", "INFO").contains("cluster_state:ok")));
            Function<String, RedisProcess> nodeOf =
                    key -> Integer.parseInt(one.ask("CLUSTER", "KEYSLOT", key)) < 8192 ? one : other;
            IntStream.range(0, 20).forEach(ad -> nodeOf.apply("ad:" + ad).ask("HSET", "ad:" + ad, "campaign", "c"));
            nodeOf.apply("bots").ask("SADD", "bots", "bot");

            Project project = new Project(folder)
                    .pipeline(PIPELINE.formatted(redis(one.url(), "bots"), redis(other.url(), "ad:{}")))
                    .write("log", "");

            assertThat(project.call("check").lines())
                    .anyMatch(line -> line.startsWith("list bots 1 entry"))
                    .anyMatch(line -> line.startsWith("table ad 20 rows"));
            assertThat(project.call("check").err()).contains("no row of table ad has a value for 'cpc'");
        }
    }
}
