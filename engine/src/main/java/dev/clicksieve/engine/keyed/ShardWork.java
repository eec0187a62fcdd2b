package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.domain.limit.LimitGroup;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/**
 * The work of one keyed stage on the shards of one batch. It runs on executors, or on the driver. It writes nothing that
 * counts until the driver commits, so it may be run any number of times.
 *
 * @param <R> the result of one shard
 */
public interface ShardWork<R extends Serializable> extends Serializable {
    /** The stages are the groups of limits, in the order of {@link LimitGroup#of}, and then the joins. */
    int stage();

    LimitSnapshot snapshot();

    /** The inputs are in the order of their parts. */
    R decideShard(List<ShardInput> inputs, LimitSnapshot.Session session);

    /** Judges some shards one after another. It needs the inputs of all parts for each of them, in any order. */
    default List<R> decide(List<ShardInput> inputs) {
        try (LimitSnapshot.Session session = snapshot().open()) {
            return byShard(inputs).stream()
                    .map(ofShard -> decideShard(ofShard, session))
                    .toList();
        }
    }

    /** Judges some shards on all of this machine's cores. */
    default List<R> decideInParallel(List<ShardInput> inputs) {
        List<List<ShardInput>> shards = byShard(inputs);
        return AllCores.map(shards.size(), shard -> {
            try (LimitSnapshot.Session session = snapshot().open()) {
                return decideShard(shards.get(shard), session);
            }
        });
    }

    private static List<List<ShardInput>> byShard(List<ShardInput> inputs) {
        return List.copyOf(inputs.stream()
                .sorted(Comparator.comparingInt(input -> input.part))
                .collect(Collectors.groupingBy(ShardInput::shard))
                .values());
    }
}
