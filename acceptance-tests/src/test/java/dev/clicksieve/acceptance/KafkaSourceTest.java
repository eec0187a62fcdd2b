package dev.clicksieve.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.acceptance.rig.KafkaProcess;
import dev.clicksieve.acceptance.rig.RedisProcess;
import dev.clicksieve.acceptance.rig.Rig;
import dev.clicksieve.adapters.kafka.KafkaSource;
import dev.clicksieve.adapters.kafka.KafkaTopic;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.testkit.SourceContract;
import dev.clicksieve.testkit.SourceReader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaSourceTest extends SourceContract {
    private static KafkaProcess kafka;

    private String topic = kafka.newTopic(1, Map.of());

    @BeforeAll
    static void startBroker(@TempDir Path folder) {
        kafka = new KafkaProcess(folder);
    }

    @AfterAll
    static void stopBroker() {
        kafka.close();
    }

    @Override
    protected Source open(Reading reading) {
        return new KafkaSource(new KafkaTopic(kafka.servers(), topic, Map.of()), reading);
    }

    @Override
    protected void append(List<String> lines) {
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
    void aPartitionAddedLaterIsReadFromItsStart() throws Exception {
        try (SourceReader reader = new SourceReader(following())) {
            append(List.of("first"));
            reader.untilThereAre(1);
            kafka.admin()
                    .createPartitions(Map.of(topic, NewPartitions.increaseTo(2)))
                    .all()
                    .get();
            try (KafkaProducer<String, String> producer = kafka.producer(Map.of())) {
                send(producer, 1, List.of("second", "third"));
            }
            assertThat(reader.untilThereAre(3)).containsExactly("first", "second", "third");
        }
    }

    @Test
    void onlyCommittedTransactionsAreRead() {
        try (KafkaProducer<String, String> producer = kafka.producer(Map.of("transactional.id", topic));
                SourceReader reader = new SourceReader(draining())) {
            producer.initTransactions();
            for (String fate : List.of("committed", "aborted", "committed again", "aborted", "open")) {
                producer.beginTransaction();
                send(producer, 0, List.of(fate));
                if (fate.startsWith("committed")) {
                    producer.commitTransaction();
                } else if (fate.equals("aborted")) {
                    producer.abortTransaction();
                }
            }
            assertThat(reader.until(Source.Plan::ended)).containsExactly("committed", "committed again");
            producer.commitTransaction();
            assertThat(reader.untilThereAre(3)).endsWith("open");
        }
    }

    @Test
    void theHolesOfACompactedTopicAreNoGap() {
        topic = kafka.newTopic(
                1, Map.of("cleanup.policy", "compact", "segment.ms", "50", "min.cleanable.dirty.ratio", "0"));
        append(List.of("a old", "b only", "a new"));
        Rig.until("the old message is compacted away", () -> {
            append(List.of("roll on"));
            try (SourceReader reader = new SourceReader(draining())) {
                return reader.until(Source.Plan::ended).subList(0, 2).equals(List.of("b only", "a new"));
            }
        });
        assertThat(notices).isEmpty();
    }

    @Test
    void messagesThatRetentionHasDeletedStopTheRunUnlessTheGapIsSkipped() throws Exception {
        try (SourceReader reader = new SourceReader(following())) {
            append(numbered(0, 2));
            reader.untilThereAre(2);
            append(numbered(2, 10));
            kafka.admin()
                    .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(7)))
                    .all()
                    .get();

            assertThatThrownBy(() -> reader.step(999))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContainingAll("deleted 5 messages", "offsets 2 to 6", "--skip-gap");
            reader.restart(() -> open(new Reading(SourceReader.PIPELINE, true, true, notices::add)));
            assertThat(reader.until(Source.Plan::ended).subList(2, 5)).isEqualTo(numbered(7, 10));
        }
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
        topic = "missing";
        assertThatThrownBy(this::following).hasMessageContaining("missing").hasMessageEndingWith("does not exist");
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

    @Test
    void aServersNameThatDoesNotResolveIsAnOutage() {
        KafkaTopic unknown = new KafkaTopic("broker.invalid:9092", topic, Map.of());
        assertThatThrownBy(
                        () -> new KafkaSource(unknown, new Reading(SourceReader.PIPELINE, true, false, notices::add)))
                .isInstanceOf(Outage.class);
    }
}
