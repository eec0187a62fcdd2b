package dev.clicksieve.acceptance.faults;

import dev.clicksieve.launcher.fixture.Model;
import dev.clicksieve.rig.KafkaProcess;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class KafkaFaultTest extends FaultRun {
    @Test
    void fromKafka() {
        try (KafkaProcess kafka = new KafkaProcess(folder);
                KafkaProducer<String, String> producer = kafka.producer(Map.of())) {
            String topic = kafka.newTopic(3, Map.of());
            endure("source: {kafka: {servers: '" + kafka.servers() + "', topic: " + topic + "}}", lines -> {
                for (String line : lines) {
                    // Every limit is by user, so only each user's own order matters.
                    var unused = producer.send(new ProducerRecord<>(topic, line.split(",", -1)[3], line));
                }
                producer.flush();
            });
        }
        new Model(sent).requireEqual(faults.project);
    }
}
