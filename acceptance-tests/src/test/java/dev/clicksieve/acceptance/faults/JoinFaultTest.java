package dev.clicksieve.acceptance.faults;

import dev.clicksieve.launcher.fixture.Attribution;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.rig.KafkaProcess;
import dev.clicksieve.rig.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Impressions come over Kafka, and clicks and purchases in a file. Either gets ahead of the other, and Kafka goes down. */
class JoinFaultTest extends FaultRun {
    private final Feed impressions = new Feed();
    private final Feed clicks = new Feed();

    @Test
    void withImpressionsOverKafkaAndClicksInFiles() {
        scenario = new Attribution();
        Project logs = new Project(folder).write("clicks.log", "");
        try (KafkaProcess kafka = new KafkaProcess(folder);
                KafkaProducer<String, String> producer = kafka.producer(Map.of())) {
            String topic = kafka.newTopic(3, Map.of());
            clicks.ship = lines -> logs.append(
                    "clicks.log", lines.stream().map(line -> line + "\n").collect(Collectors.joining()));
            impressions.ship = lines -> {
                for (String line : lines) {
                    var unused = producer.send(new ProducerRecord<>(topic, line, line));
                }
                producer.flush();
            };
            endure(
                    "sources: {impressions: {kafka: {servers: '%s', topic: %s}}, clicks: {files: clicks.log}}"
                            .formatted(kafka.servers(), topic),
                    lines -> {
                        impressions.send(
                                lines.stream().filter(Attribution::isImpression).toList());
                        clicks.send(lines.stream()
                                .filter(Predicate.not(Attribution::isImpression))
                                .toList());
                    },
                    () -> impressions.holdBackWhile(this::theOtherGetsAhead),
                    () -> clicks.holdBackWhile(this::theOtherGetsAhead),
                    () -> impressions.holdBackWhile(() -> {
                        kafka.kill();
                        theOtherGetsAhead();
                        kafka.restart();
                    }));
        }
        scenario.requireResultsOf(sent, faults.project);
    }

    @Override
    Duration pauseBetweenLines() {
        return Duration.ofMillis(100);
    }

    private void theOtherGetsAhead() {
        long before = delivered.get();
        Rig.until("more lines are sent", () -> delivered.get() > before + 500);
        faults.untilItCommits();
    }

    /** The lines of one source, which a fault can hold back. */
    private static final class Feed {
        private final List<String> held = new ArrayList<>();
        private boolean isHeldBack;
        Consumer<List<String>> ship;

        synchronized void send(List<String> lines) {
            held.addAll(lines);
            if (!isHeldBack) {
                ship.accept(held);
                held.clear();
            }
        }

        void holdBackWhile(Runnable fault) {
            holdBack(true);
            fault.run();
            holdBack(false);
        }

        private synchronized void holdBack(boolean holds) {
            isHeldBack = holds;
            send(List.of());
        }
    }
}
