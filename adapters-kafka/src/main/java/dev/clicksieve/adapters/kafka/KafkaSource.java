package dev.clicksieve.adapters.kafka;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.text.Shown;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Plans ranges of a topic's committed messages. A partition that has no mark yet is read from its start. */
public final class KafkaSource implements Source {
    private final KafkaTopic topic;
    private final Reading reading;
    private final Layout layout;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final Map<String, String> position = new HashMap<>();

    /** Refuses a topic that does not exist or cannot be reached. */
    public KafkaSource(KafkaTopic topic, Reading reading) {
        this.topic = topic;
        this.reading = reading;
        this.layout = reading.pipeline().headlessLayout();
        this.consumer = topic.connect();
        try {
            var unused = partitions();
        } catch (RuntimeException e) {
            consumer.close();
            throw e instanceof KafkaException failure ? topic.explained(failure) : e;
        }
    }

    @Override
    public void resume(Map<String, String> stored) {
        position.clear();
        position.putAll(stored);
    }

    @Override
    public Plan plan(Budget budget) {
        try {
            List<TopicPartition> partitions = partitions();
            consumer.assign(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions, KafkaTopic.PATIENCE);
            List<TopicPartition> behind = partitions.stream()
                    .filter(partition -> !String.valueOf(ends.get(partition)).equals(position.get(markOf(partition))))
                    .toList();
            Map<TopicPartition, Long> starts =
                    behind.isEmpty() ? Map.of() : consumer.beginningOffsets(behind, KafkaTopic.PATIENCE);
            return cut(
                    behind.stream()
                            .map(partition -> unread(
                                    partition,
                                    requireNonNull(starts.get(partition)),
                                    requireNonNull(ends.get(partition))))
                            .toList(),
                    budget);
        } catch (KafkaException e) {
            RuntimeException failure = topic.explained(e);
            if (failure instanceof Refusal) {
                throw failure;
            }
            return new Plan(List.of(), Map.of(), 0, false, Optional.of("cannot reach " + topic));
        }
    }

    @Override
    public void close() {
        consumer.close();
        KafkaSlice.closeIdleConsumers(topic);
    }

    private List<TopicPartition> partitions() {
        List<TopicPartition> partitions = consumer.partitionsFor(topic.name(), KafkaTopic.PATIENCE).stream()
                .map(info -> new TopicPartition(topic.name(), info.partition()))
                .sorted(Comparator.comparingInt(TopicPartition::partition))
                .toList();
        if (partitions.isEmpty()) {
            throw new Refusal(topic + " does not exist");
        }
        return partitions;
    }

    private KafkaSlice unread(TopicPartition partition, long start, long end) {
        long from = Long.parseLong(position.getOrDefault(markOf(partition), String.valueOf(start)));
        String subject = "partition " + partition.partition() + " of " + topic;
        if (from < start) {
            reading.meetGap(subject + " has deleted " + Shown.number(start - from)
                    + " messages that were not counted, offsets " + from + " to " + (start - 1));
        } else if (from > end) {
            throw new Refusal(
                    subject + " ends at offset " + end + ", before the " + from
                            + " that was counted, so it was made anew or has lost messages; start over with reset, or under a new name");
        }
        return new KafkaSlice(topic, partition.partition(), Math.max(from, start), end, layout);
    }

    /** Each partition gets a share of the budget in proportion to how far behind it is. */
    private Plan cut(List<KafkaSlice> unread, Budget budget) {
        long waiting = unread.stream().mapToLong(KafkaSlice::bytes).sum();
        double share = Math.min(1, (double) budget.bytes() / Math.max(1, waiting));
        // Each slice wastes a fetch, so they are as large as one task's work.
        long most = Math.max(1, 4 * budget.sliceBytes() / KafkaSlice.BYTES_PER_MESSAGE);
        List<Slice> slices = new ArrayList<>();
        Map<String, String> marks = new HashMap<>();
        for (KafkaSlice whole : unread) {
            long until = Math.min(
                    whole.until(), whole.offset() + (long) Math.ceil((whole.until() - whole.offset()) * share));
            for (long from = whole.offset(); from < until; from += most) {
                slices.add(new KafkaSlice(topic, whole.partition(), from, Math.min(until, from + most), layout));
            }
            marks.put(markOf(new TopicPartition(topic.name(), whole.partition())), String.valueOf(until));
        }
        position.putAll(marks);
        long backlog = waiting - slices.stream().mapToLong(Slice::bytes).sum();
        return new Plan(slices, marks, backlog, reading.drains() && backlog == 0, Optional.empty());
    }

    private static String markOf(TopicPartition partition) {
        return "kafka:" + partition.topic() + ":" + partition.partition();
    }
}
