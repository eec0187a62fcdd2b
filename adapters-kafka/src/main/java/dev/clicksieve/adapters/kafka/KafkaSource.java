package dev.clicksieve.adapters.kafka;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Gaps;
import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Sequences;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.text.SafeText;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * Plans ranges of a topic's committed messages. A partition that has no mark in this topic yet is read from its start.
 */
@Api
public final class KafkaSource implements Source {
    /** How often the topic's id is checked while no offset moves. */
    private static final Duration IDENTIFY_EVERY = Duration.ofSeconds(2);

    private final KafkaTopic topic;
    private final Reading reading;
    private final Gaps gaps;
    private final String markPrefix;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final TopicAdmin topicAdmin;
    private final OpenTransactions transactions;
    private final List<String> warnings = new ArrayList<>();
    private final Map<Integer, KafkaMark> position = new HashMap<>();
    private String topicId = "";
    private String clusterId = "";
    private long identifiedAt;

    /** Refuses a topic that does not exist or cannot be reached. */
    public KafkaSource(KafkaTopic topic, Reading reading) {
        this.topic = topic;
        this.reading = reading;
        this.markPrefix = KafkaMark.prefixOf(topic.name());
        this.gaps = new Gaps(reading.skipsGaps());
        var unused = reading.pipeline().headlessLayout(); // It refuses a format that needs a header.
        this.consumer = topic.connect();
        try {
            if (topic.partitions(consumer).isEmpty()) {
                throw new Refusal(topic + " does not exist");
            }
            this.topicAdmin = new TopicAdmin(topic);
        } catch (RuntimeException e) {
            consumer.close();
            throw e instanceof KafkaException failure ? topic.explained(failure) : e;
        }
        this.transactions = new OpenTransactions(topic, topicAdmin);
    }

    @Override
    public Optional<SourceIdentity> identity() {
        return Optional.of(topic.identity());
    }

    @Override
    public Map<String, String> positionOfEnd() {
        try {
            identify();
            return consumer.endOffsets(topic.partitions(consumer), KafkaTopic.PATIENCE).entrySet().stream()
                    .collect(Collectors.toMap(
                            end -> markPrefix + end.getKey().partition(),
                            end -> new KafkaMark(end.getValue(), end.getValue(), topicId, clusterId).stored()));
        } catch (KafkaException e) {
            throw topic.explained(e);
        }
    }

    @Override
    public Optional<Replay> replay() {
        return Optional.of(new KafkaReplay(topic, reading.pipeline()));
    }

    @Override
    public boolean drains() {
        return reading.drains();
    }

    @Override
    public void resume(Map<String, String> stored) {
        position.clear();
        position.putAll(KafkaMark.in(stored, topic.name()));
        topicId = "";
    }

    @Override
    public Plan plan(Budget budget) {
        try {
            List<TopicPartition> partitions = topic.partitions(consumer);
            if (partitions.isEmpty()) {
                return troubled(topic + " does not exist any more");
            }
            consumer.assign(partitions);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions, KafkaTopic.PATIENCE);
            if (topicId.isEmpty()
                    || !behind(partitions, ends).isEmpty()
                    || System.nanoTime() - identifiedAt > IDENTIFY_EVERY.toNanos()) {
                identify();
            }
            List<KafkaSlice> unread = unread(behind(partitions, ends), ends);
            boolean isLast = reading.drains()
                    && unread.stream().mapToLong(KafkaSlice::bytes).sum() <= budget.bytes();
            transactions.look(partitions, () -> consumer.endOffsets(partitions, KafkaTopic.PATIENCE), isLast);
            return cut(unread, budget);
        } catch (KafkaException e) {
            if (topic.explained(e) instanceof Refusal refusal) {
                throw refusal;
            }
            return troubled("cannot reach " + topic);
        }
    }

    /** Messages that an open transaction holds back cannot be read yet. */
    @Override
    public Optional<Plan> planAhead(Budget budget) {
        return transactions.messages() == 0 ? Optional.of(plan(budget)) : Optional.empty();
    }

    @Override
    public Map<String, String> giveBack(Plan last, Map<String, Long> offsets) {
        Map<String, String> marks = new HashMap<>(last.marks());
        for (Slice slice : last.slices()) {
            Optional.ofNullable(offsets.get(slice.log())).ifPresent(offset -> move((KafkaSlice) slice, offset, marks));
        }
        return marks;
    }

    @Override
    public List<String> notices() {
        return transactions.notices();
    }

    @Override
    public List<String> takeWarnings() {
        List<String> taken = List.copyOf(warnings);
        warnings.clear();
        return taken;
    }

    @Override
    public boolean takeSkippedGap() {
        return gaps.takeSkipped();
    }

    @Override
    public Map<Range, String> missing(List<Range> ranges) {
        try {
            List<TopicPartition> partitions = topic.partitions(consumer);
            identify();
            Map<TopicPartition, Long> starts = consumer.beginningOffsets(partitions, KafkaTopic.PATIENCE);
            Map<TopicPartition, Long> ends = consumer.endOffsets(partitions, KafkaTopic.PATIENCE);
            boolean mayBeCompacted = topicAdmin.mayBeCompacted();
            Map<Range, String> missing = new HashMap<>();
            for (Range range : ranges) {
                if (!range.mark().startsWith(markPrefix) || !holds(range, starts, ends)) {
                    missing.put(range, topic + " no longer has them");
                } else if (mayBeCompacted) {
                    missing.put(
                            range,
                            topic + " is compacted, or its settings may not be read, so it may no longer have"
                                    + " them (skipping publishes those that it has a second time)");
                }
            }
            return missing;
        } catch (KafkaException e) {
            throw topic.explained(e);
        }
    }

    @Override
    public Optional<String> originOf(Range range) {
        return Optional.of(range.mark())
                .filter(mark -> mark.startsWith(markPrefix))
                .map(mark -> KafkaSlice.originOf(topic, KafkaMark.partitionOf(mark)));
    }

    @Override
    public void close() {
        try (topicAdmin) {
            consumer.close();
            KafkaSlice.closeIdleConsumers(topic);
        }
    }

    private boolean holds(Range range, Map<TopicPartition, Long> starts, Map<TopicPartition, Long> ends) {
        TopicPartition partition = new TopicPartition(topic.name(), KafkaMark.partitionOf(range.mark()));
        KafkaMark to = KafkaMark.parse(range.to());
        long from = Optional.of(range.from())
                .filter(stored -> !stored.isEmpty())
                .map(KafkaMark::parse)
                .filter(mark -> mark.isOf(to.topicId()))
                .map(KafkaMark::offset)
                .orElse(to.first());
        return from == to.offset()
                || (to.isOf(topicId)
                        && starts.getOrDefault(partition, Long.MAX_VALUE) <= from
                        && to.offset() <= ends.getOrDefault(partition, 0L));
    }

    private static Plan troubled(String cause) {
        return new Plan(List.of(), Map.of(), 0, false, Optional.of(cause));
    }

    private void identify() {
        String id = topicAdmin.topicId();
        clusterId = id.equals(topicId) ? clusterId : topicAdmin.clusterId();
        topicId = id;
        identifiedAt = System.nanoTime();
    }

    /** A partition whose mark lacks this topic's id is behind too, so that its mark is written again. */
    private List<TopicPartition> behind(List<TopicPartition> partitions, Map<TopicPartition, Long> ends) {
        return partitions.stream()
                .filter(partition -> Optional.ofNullable(position.get(partition.partition()))
                        .filter(mark -> mark.topicId().equals(topicId)
                                && Long.valueOf(mark.offset()).equals(ends.get(partition)))
                        .isEmpty())
                .toList();
    }

    private List<KafkaSlice> unread(List<TopicPartition> behind, Map<TopicPartition, Long> ends) {
        Map<TopicPartition, Long> starts =
                behind.isEmpty() ? Map.of() : consumer.beginningOffsets(behind, KafkaTopic.PATIENCE);
        return behind.stream()
                .map(partition -> unread(
                        partition.partition(),
                        requireNonNull(starts.get(partition)),
                        requireNonNull(ends.get(partition))))
                .toList();
    }

    private KafkaSlice unread(int partition, long start, long end) {
        Optional<KafkaMark> mark = markOf(partition);
        if (mark.isEmpty() && position.containsKey(partition)) {
            warnings.add(
                    topic + " was deleted and made anew, and is read from its start; any messages of the old topic that"
                            + " had not been read are not counted, so send those again");
        }
        // Only a pipeline that has never read this topic may start at the oldest message that retention has kept.
        long from = mark.map(KafkaMark::offset).orElse(position.isEmpty() ? start : 0);
        String subject = "partition " + partition + " of " + topic;
        if (from < start) {
            warnings.add(gaps.skip(subject + " has deleted " + SafeText.number(start - from)
                    + " messages that were not counted, offsets " + from + " to " + (start - 1)));
        } else if (from > end) {
            throw new Refusal(
                    subject + " ends at offset " + end + ", before the " + from
                            + " that was counted, so it has lost messages; go on under a new pipeline name, which keeps these counts, or start over with reset");
        }
        return KafkaSlice.of(topic, topicId, partition, reading.pipeline()).between(Math.max(from, start), end);
    }

    /** A partition's mark, unless that is of an earlier topic with the same name. */
    private Optional<KafkaMark> markOf(int partition) {
        return Optional.ofNullable(position.get(partition)).filter(mark -> mark.isOf(topicId));
    }

    private Plan cut(List<KafkaSlice> unread, Budget budget) {
        Map<String, Long> backlogs =
                new HashMap<>(unread.stream().collect(Collectors.toMap(KafkaSlice::log, KafkaSlice::bytes)));
        Map<String, Long> shares = budget.sharesOf(backlogs);
        List<Slice> slices = new ArrayList<>();
        Map<String, String> marks = new HashMap<>();
        for (KafkaSlice whole : unread) {
            long messages = (requireNonNull(shares.get(whole.log())) + KafkaSlice.BYTES_PER_MESSAGE - 1)
                    / KafkaSlice.BYTES_PER_MESSAGE;
            long until = Math.min(whole.until(), whole.offset() + messages);
            slices.addAll(whole.between(whole.offset(), until).split(budget));
            backlogs.put(whole.log(), whole.between(until, whole.until()).bytes());
            move(whole, until, marks);
        }
        long backlog = backlogs.values().stream().mapToLong(Long::longValue).sum();
        long heldBack = transactions.messages() * KafkaSlice.BYTES_PER_MESSAGE;
        Sequences sequences =
                new Sequences(backlogs.keySet().stream().collect(Collectors.toMap(log -> log, log -> log)), backlogs);
        return new Plan(
                slices, marks, backlog + heldBack, reading.drains() && backlog == 0, Optional.empty(), sequences);
    }

    private void move(KafkaSlice slice, long offset, Map<String, String> marks) {
        long first = markOf(slice.partition()).map(KafkaMark::first).orElse(slice.offset());
        KafkaMark moved = new KafkaMark(offset, first, topicId, clusterId);
        position.put(slice.partition(), moved);
        marks.put(markPrefix + slice.partition(), moved.stored());
    }
}
