package dev.clicksieve.acceptance.systems;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Browser;
import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.KafkaProcess;
import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.SharedRedis;
import io.vavr.control.Try;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Whole runs on a real Kafka. */
class KafkaRunTest {
    @RegisterExtension
    static final Browser page = new Browser();

    private static KafkaProcess kafka;

    private final String topic = kafka.newTopic(1, Map.of());

    @BeforeAll
    static void startBroker(@TempDir Path folder) {
        kafka = new KafkaProcess(folder);
    }

    @AfterAll
    static void stopBroker() {
        kafka.close();
    }

    private static List<String> numbered(int from, int to) {
        return IntStream.range(from, to).mapToObj(i -> "line " + i).toList();
    }

    private void append(List<String> lines) {
        try (KafkaProducer<String, String> producer = kafka.producer(Map.of("compression.type", "lz4"))) {
            send(producer, 0, lines);
        }
    }

    private void send(KafkaProducer<String, String> producer, int partition, List<String> lines) {
        for (String line : lines) {
            var unused = producer.send(new ProducerRecord<>(topic, partition, line.split(" ", 2)[0], line));
        }
        producer.flush();
    }

    @Test
    void thePageSaysThatTheBrokerIsDownUntilItIsBack(@TempDir Path folder) {
        int port = Rig.freePort();
        Project project = new Project(folder).pipeline("""
            name: page
            source: {kafka: {servers: '%s', topic: %s}}
            format: {type: words, fields: [word, n]}
            counts: {words: {by: [word]}}
            dashboard: %d
            """.formatted(kafka.servers(), topic, port));
        append(numbered(0, 2));
        try (Child run = Installed.start(project, "run", "p.yaml").says("Running")) {
            page.open("http://127.0.0.1:" + port).sees("#count-words", "line 2");
            kafka.kill();
            try {
                page.seesState("Source down", "Kafka");
            } finally {
                kafka.restart();
            }
            append(numbered(2, 3));
            page.sees("#count-words", "line 3").seesState("Live");
        }
    }

    @Test
    void daysThatRetentionHasKeptAreRecountedAndThoseAroundASkippedGapArePartial(@TempDir Path folder) {
        Project project = new Project(folder).pipeline("""
            name: days
            source: {kafka: {servers: '%s', topic: %s}}
            format: {type: words, fields: [time, user]}
            time: {field: time}
            counts: {users: {by: [user], window: 1d}}
            """.formatted(kafka.servers(), topic));
        LongConsumer deleteBefore = offset -> Try.of(() -> kafka.admin()
                        .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(offset)))
                        .all()
                        .get())
                .get();
        append(List.of("2024-01-10 bot", "2024-01-20 bot", "2024-01-20 ann", "2024-01-25 ann"));
        project.drain().edit("counts:", "blacklists: {bots: {field: user, values: [bot]}}\ncounts:");
        deleteBefore.accept(1);

        assertThat(project.call("recount", "--yes").err()).contains("no longer holds", "partition 0 of Kafka topic");
        project.call("recount", "--from", "2024-01-11", "--yes").succeeded();
        append(List.of("2024-01-26 ann", "2024-01-26 ann", "2024-01-28 ann"));
        deleteBefore.accept(5);
        project.call("run", "--drain", "--skip-gap").succeeded();

        List<Row> rows = project.results(results -> results.rows("users"));
        assertThat(rows)
                .map(row -> row.window().orElseThrow().getDayOfMonth() + " "
                        + row.key().get("user") + " " + row.isPartial())
                .containsExactly("10 bot false", "20 ann false", "25 ann true", "26 ann true", "28 ann false");
        assertThat(project.call("recount", "--from", "2024-01-26", "--yes").err())
                .contains("a gap that a run went past");
    }

    @Test
    void anUnreadMessageOfTheRangeKeepsItFromBeingClosed(@TempDir Path folder) {
        Project project = project(
                folder,
                "format: {type: words, fields: [time, user]}\ntime: {field: time}\ncounts: {users: {by: [user], window: 1d}}");
        append(List.of("2024-01-30 ann"));
        project.drain();
        append(List.of("2024-02-01 ann", "2024-01-31 ann"));

        assertThat(project.call("close", "users", "--to", "2024-02-01", "--yes").err())
                .contains("is not yet read");
        assertThat(project.call("close", "users", "--to", "2024-01-31", "--yes")
                        .succeeded()
                        .err())
                .contains("Made statement 1");
    }

    @Test
    void propertiesCarrySaslAndTlsAndNoErrorShowsThePassword(@TempDir Path folder) {
        append(List.of("a", "b"));
        Function<String, Project> withLogin = login -> new Project(folder).pipeline("""
                name: secure
                format: {type: words, fields: [word]}
                source:
                  kafka:
                    servers: %s
                    topic: %s
                    properties:
                      security.protocol: SASL_SSL
                      ssl.truststore.type: PEM
                      ssl.truststore.location: %s
                      sasl.mechanism: PLAIN
                      sasl.jaas.config: org.apache.kafka.common.security.plain.PlainLoginModule required username="reader" %s;
                """.formatted(
                        kafka.secureServers(), topic, kafka.certificate().alone(), login));

        for (String wrong : List.of("password=\"wrong-secret\"", "password=my wrong-secret")) {
            assertThat(withLogin.apply(wrong).call("run").err())
                    .hasLineCount(1)
                    .contains(topic)
                    .doesNotContain("wrong-secret");
        }
        assertThat(withLogin
                        .apply("password=\"" + KafkaProcess.PASSWORD + "\"")
                        .drain()
                        .ledger()
                        .counted())
                .isEqualTo(2);
    }

    private Project project(Path folder, String settings) {
        return new Project(folder)
                .pipeline("name: topic\nsource: {kafka: {servers: '" + kafka.servers() + "', topic: " + topic + "}}\n"
                        + settings);
    }

    @Test
    void aTopicThatIsMadeAnewIsReadFromItsStart(@TempDir Path folder) throws Exception {
        Project project = project(folder, "format: {type: words, fields: [line]}");
        append(numbered(0, 500));
        project.drain();
        kafka.admin().deleteTopics(List.of(topic)).all().get();
        Rig.until(
                "the topic is made anew",
                () -> kafka.admin()
                                .createTopics(List.of(new NewTopic(topic, 1, (short) 1)))
                                .all()
                                .get()
                        == null);
        append(numbered(500, 1300));

        assertThat(project.drain().ledger().read()).isEqualTo(1300);
        assertThat(project.notices()).contains("made anew");
    }

    @Test
    void aDrainTellsOfAnOpenTransactionAndReadsIndentedJsonAsOneRecord(@TempDir Path folder) {
        Project project = project(folder, "format: json\ncounts: {ads: {by: [ad.id]}}");
        try (KafkaProducer<String, String> producer = kafka.producer(Map.of("transactional.id", topic))) {
            append(List.of("{\n  \"ad\":\n    {\"id\": 7}\n}"));
            producer.initTransactions();
            producer.beginTransaction();
            send(producer, 0, List.of("{\"ad\": {\"id\": 8}}"));

            String told = project.call("run", "--drain").succeeded().err();

            assertThat(project.rows("ads")).containsExactly("7,1");
            assertThat(List.of(told, project.notices()))
                    .allMatch(text -> text.contains("waiting for a transaction that is open at offset 1"));
            producer.commitTransaction();
        }
        Rig.until("the transaction is read", () -> project.drain().ledger().read() == 2);
        assertThat(project.notices()).isEqualTo("[]");
    }

    @Test
    void withoutATimeFieldAMessageHasItsTimestamp(@TempDir Path folder) {
        Project project =
                project(folder, "format: {type: words, fields: [user]}\nlimits: {once: {by: [user], max: 1, per: 1s}}");
        long now = System.currentTimeMillis();
        try (KafkaProducer<String, String> producer = kafka.producer(Map.of())) {
            for (int second = 0; second < 10; second++) {
                var unused = producer.send(new ProducerRecord<>(topic, 0, now - 1000L * second, "", "ann"));
            }
        }
        assertThat(project.drain().ledger().counted()).isEqualTo(10);
    }

    @Test
    void outputIsWithdrawnOnlyForMessagesThatTheTopicStillHas(@TempDir Path folder) throws Exception {
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder)) {
            Project project = project(
                            folder,
                            "format: {type: words, fields: [line]}\noutput: {files: out}\nstore: " + redis.url())
                    .drain();
            redis.ask("SAVE");
            append(numbered(0, 10));
            project.drain();
            redis.restart();
            assertThat(project.drain().output("clicks")).hasSize(10);

            kafka.admin()
                    .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(7)))
                    .all()
                    .get();
            redis.restart();
            assertThat(project.call("run", "--drain").err()).contains("--skip-gap");
            assertThat(project.output("clicks")).hasSize(10);
        }
    }
}
