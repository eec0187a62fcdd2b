package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.Precedents;
import dev.clicksieve.application.order.SlicePlace;
import dev.clicksieve.domain.limit.LimitGroup;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The work of one group of limits on the shards of one batch. It runs on executors, or on the driver. It writes nothing
 * that counts until the driver commits, so it may be run any number of times.
 *
 * @param number of the group, in the order of {@link LimitGroup#of}
 */
public record ShardProcessor(
        Pipeline pipeline, int number, LimitSnapshot snapshot, Precedents precedents, List<OfPart> parts)
        implements Serializable {
    /**
     * What is known of one part.
     *
     * @param stopped the rows that an earlier group has stopped
     */
    record OfPart(long digest, BitSet stopped, List<SlicePlace> places) implements Serializable {}

    /** Judges some shards one after another. It needs the inputs of all parts for each of them, in any order. */
    public List<ShardResult> decide(List<ShardInput> inputs) {
        try (LimitSnapshot.Session session = snapshot.open()) {
            return byShard(inputs).stream()
                    .map(ofShard -> new ShardEvaluator(this, ofShard, session).decide())
                    .toList();
        }
    }

    /** Judges some shards on all of this machine's cores. */
    public List<ShardResult> decideInParallel(List<ShardInput> inputs) {
        return byShard(inputs).parallelStream()
                .flatMap(ofShard -> decide(ofShard).stream())
                .toList();
    }

    LimitGroup group() {
        return LimitGroup.of(pipeline.limits()).get(number);
    }

    private Collection<List<ShardInput>> byShard(List<ShardInput> inputs) {
        inputs.forEach(input -> LimitDecisions.requireSameRows(input.digest == parts.get(input.part).digest));
        return List.copyOf(inputs.stream()
                .sorted(Comparator.comparingInt(input -> input.part))
                .collect(Collectors.groupingBy(ShardInput::shard))
                .values());
    }
}
