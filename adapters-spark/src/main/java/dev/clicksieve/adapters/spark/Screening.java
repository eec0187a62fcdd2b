package dev.clicksieve.adapters.spark;

import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.limit.Verdicts;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Sieve;
import dev.clicksieve.domain.table.Lookup;
import io.vavr.Lazy;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.TaskContext;

/** One version of every list and table, and the stages that need no store, for the partitions of one batch. */
record Screening(Pipeline pipeline, Map<String, DistributedReference.Broadcasted> references, Instant now)
        implements Serializable {
    private static final int LINES_AT_ONCE = 8192;

    /** Lazy, so that a partition of any size takes little memory. */
    Iterator<Click> clicks(Iterator<String> lines) {
        Map<String, Reference> contents = new HashMap<>();
        references.forEach((name, held) ->
                contents.put(name, held.content() instanceof Lookup lookup ? openedOnce(lookup) : held.content()));
        Sieve sieve = new Sieve(pipeline, contents, now, Long.MAX_VALUE);
        PartitionLines next = new PartitionLines(
                TaskContext.getPartitionId(), lines, LINES_AT_ONCE, pipeline.headlessLayout(), OptionalLong.empty());
        return io.vavr.collection.Iterator.continually(lines::hasNext)
                .takeWhile(more -> more)
                .flatMap(more -> {
                    List<Click> clicks = new ArrayList<>();
                    var unused = sieve.tally(List.of(next), Verdicts.NONE, Optional.of(fate -> {
                        if (fate instanceof Fate.Counted counted) {
                            clicks.add(counted.click());
                        }
                    }));
                    return clicks;
                });
    }

    private static Lookup openedOnce(Lookup lookup) {
        Lazy<Lookup.Session> session = Lazy.of(() -> PerPartition.closedWithTask(lookup.open()));
        return Lookup.of(lookup.columns(), () -> keys -> session.get().rowsOf(keys));
    }
}
