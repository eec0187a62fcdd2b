package dev.clicksieve.adapters.kafka;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;

/** Finds the partitions in which a transaction that stays open holds back the messages behind it. */
final class OpenTransactions {
    private static final Duration LOOK_EVERY = Duration.ofSeconds(2);

    private final KafkaTopic topic;
    private final TopicAdmin topicAdmin;

    /** The partitions that were held back at the last check, each with the offset of its open transaction. */
    private Map<TopicPartition, Long> heldAt = Map.of();

    private Map<TopicPartition, Long> waiting = Map.of();
    private long lookedAt = System.nanoTime() - LOOK_EVERY.toNanos();

    OpenTransactions(KafkaTopic topic, TopicAdmin topicAdmin) {
        this.topic = topic;
        this.topicAdmin = topicAdmin;
    }

    /**
     * Checks for open transactions, if a check is due. A transaction counts only if it is still open at the next check.
     *
     * @param committedEnds asks where the committed messages of each partition end
     * @param isLast whether the run is about to end, and so will not look again
     */
    void look(List<TopicPartition> partitions, Supplier<Map<TopicPartition, Long>> committedEnds, boolean isLast) {
        if (!isLast && System.nanoTime() - lookedAt < LOOK_EVERY.toNanos()) {
            return;
        }
        Map<TopicPartition, Long> ends = topicAdmin.highWatermarks(partitions);
        Map<TopicPartition, Long> held = new HashMap<>(committedEnds.get());
        held.entrySet().removeIf(committed -> committed.getValue() >= ends.getOrDefault(committed.getKey(), 0L));
        waiting = held.entrySet().stream()
                .filter(at -> isLast || at.getValue().equals(heldAt.get(at.getKey())))
                .collect(Collectors.toMap(
                        Map.Entry::getKey, at -> requireNonNull(ends.get(at.getKey())) - at.getValue()));
        heldAt = held;
        lookedAt = System.nanoTime();
    }

    long messages() {
        return waiting.values().stream().mapToLong(Long::longValue).sum();
    }

    List<String> notices() {
        return waiting.keySet().stream()
                .sorted(Comparator.comparingInt(TopicPartition::partition))
                .map(partition -> "partition " + partition.partition() + " of " + topic
                        + " is waiting for a transaction that is open at offset " + heldAt.get(partition)
                        + "; the messages from there on count once its producer commits or aborts it")
                .toList();
    }
}
