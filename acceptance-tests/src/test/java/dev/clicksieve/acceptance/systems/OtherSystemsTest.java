package dev.clicksieve.acceptance.systems;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.launcher.fixture.Billing;
import dev.clicksieve.launcher.fixture.BillingModel;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Database;
import dev.clicksieve.rig.KafkaProcess;
import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.SharedRedis;
import io.vavr.control.Try;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The billing job among the systems that a team already has, each of which fails in turn. */
class OtherSystemsTest {

    private final List<String> lines = new Billing().lines(17, 6000);

    @TempDir
    Path folder;

    private int sent;

    /** Clicks go to a file, and all other lines to Kafka. It returns the lines for Kafka. */
    private List<String> logNext(Project project, String file) {
        Map<Boolean, List<String>> byKind = lines.subList(sent, sent + 1000).stream()
                .collect(Collectors.partitioningBy(line -> line.contains("GET /c?")));
        sent += 1000;
        project.append(file, String.join("\n", byKind.get(true)) + "\n");
        return byKind.get(false);
    }

    @Test
    void theBillingJobGivesTheModelsNumbersThroughAnOutageOfEach() throws Exception {
        try (Database database = new Database(folder, true);
                RedisProcess lists = SharedRedis.ofOnesOwn(folder);
                KafkaProcess kafka = new KafkaProcess(folder);
                KafkaProducer<String, String> producer = kafka.producer(Map.of())) {
            String topic = kafka.newTopic(2, Map.of());
            Consumer<List<String>> send = some -> {
                some.forEach(line -> Try.of(() -> producer.send(new ProducerRecord<>(topic, line)))
                        .get());
                producer.flush();
            };
            Project project = projectOn(
                    database, lists, "{kafka: {servers: '" + kafka.servers() + "', topic: " + topic + "}, start: now}");
            send.accept(lines.subList(0, 10));

            try (Child run = Installed.start(project, "run", "p.yaml").says("Running")) {
                send.accept(logNext(project, "logs/track.log"));
                project.untilRead(sent);

                database.close();
                lists.close();
                project.untilItNotices("last good version of table ad");
                project.untilItNotices("last good version of list datacenter");
                send.accept(logNext(project, "logs/track.log"));
                project.untilRead(sent);
                database.start();
                lists.restart();

                project.move("logs", "unmounted").untilItNotices("source clicks: no file matches");
                List<String> impressions = logNext(project, "unmounted/track.log");
                send.accept(impressions);
                project.untilRead(sent - 1000L + impressions.size());
                project.move("unmounted", "logs").untilRead(sent);

                kafka.kill();
                List<String> waiting = logNext(project, "logs/track.log");
                project.untilRead(sent - waiting.size());
                project.untilItNotices("source impressions: ");
                // The backlog is that of the last heartbeat, which may be older than the last commit.
                Rig.until(
                        "the files have no backlog",
                        () -> project.call("status").lines().stream()
                                .anyMatch(line -> line.startsWith("source clicks 0 B")));
                kafka.restart();
                send.accept(waiting);
                send.accept(logNext(project, "logs/track.log"));
                project.untilRead(sent);
                run.signal("TERM").succeeds();
            }
            send.accept(logNext(project, "logs/track.log"));
            project.drain();
            requireTheModelsNumbers(project);

            assertThat(project.call("recount", "--yes").lines()).contains("0 rows change.");
            requireTheModelsNumbers(project);
        }
    }

    private Project projectOn(Database database, RedisProcess lists, String kafka) throws Exception {
        database.execute("CREATE TABLE ads (id int, campaign text, cpc numeric, budget numeric)");
        for (Map.Entry<String, List<String>> ad : BillingModel.ADS.entrySet()) {
            List<String> row = ad.getValue();
            database.execute("INSERT INTO ads VALUES (%s, '%s', %s, %s)"
                    .formatted(ad.getKey(), row.get(0), row.get(1), row.get(2).isEmpty() ? "NULL" : row.get(2)));
        }
        lists.ask("SADD", "datacenter", "192.0.2.0/24", "8.8.8.0/28");
        lists.ask("SAVE");
        return new Billing()
                .project(
                        folder.resolve("job"),
                        "sources:\n  impressions: " + kafka + "\n  clicks: {files: logs}\n"
                                + "output: {files: parquet, format: parquet, roll: 2s}\nbatch: {interval: 100ms}\nstore: "
                                + SharedRedis.fresh().url())
                .edit("file: ads.csv", "refresh: 200ms, sql: {url: '" + database.url() + "', query: SELECT * FROM ads}")
                .edit(
                        "file: datacenter.txt",
                        "refresh: 200ms, redis: {address: '" + lists.url() + "', key: datacenter}")
                .write("logs/track.log", "");
    }

    private void requireTheModelsNumbers(Project project) throws IOException {
        new Billing().requireResultsOf(lines, project);
        Ledger ledger = project.ledger();
        try (SparkSession spark = SparkSession.builder()
                .master("local[1]")
                .config("spark.ui.enabled", false)
                .config("spark.driver.host", Rig.LOOPBACK)
                .config("spark.sql.shuffle.partitions", 1)
                .getOrCreate()) {
            Dataset<org.apache.spark.sql.Row> clicks = spark.read().parquet(project.path("parquet/clicks"));
            assertThat(clicks.schema().apply("_time").dataType()).isEqualTo(DataTypes.TimestampType);
            assertThat(clicks.where(
                                    "_time = to_timestamp(time, 'dd/MMM/yyyy:HH:mm:ss Z') AND _input = concat(event, 's') AND `ad.campaign` <> ''")
                            .select("path")
                            .distinct()
                            .count())
                    .isEqualTo(clicks.count())
                    .isEqualTo(ledger.counted());
            assertThat(spark.read()
                            .parquet(project.path("parquet/blocked"))
                            .where("offset >= 0 AND year(_time) = 2024")
                            .count())
                    .isEqualTo(ledger.allBlocked());
            assertThat(spark.read().parquet(project.path("parquet/rejected")).count())
                    .isEqualTo(ledger.allRejected());
        }
    }
}
