package dev.clicksieve.adapters.spark;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import dev.clicksieve.adapters.spark.lines.PartitionLines;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.engine.part.ClickSieve;
import dev.clicksieve.engine.part.PartLines;
import java.io.Serializable;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** Applies {@code only}, the blacklists and the tables to the partitions of one batch, with one version of each. */
record Screening(Pipeline pipeline, Map<String, DistributedReference.Broadcasted> references, Instant now)
        implements Serializable {
    private static final int LINES_AT_ONCE = 8192;

    /** The result is lazy, so that a partition of any size takes little memory. */
    Iterator<Click> clicks(Iterator<byte[]> lines) {
        Map<String, Reference> contents = new HashMap<>();
        references.forEach((key, broadcast) -> contents.put(key, broadcast.content()));
        PartLines nextLines = PartLines.of(List.of(new PartitionLines(
                TaskContext.getPartitionId(), lines, LINES_AT_ONCE, pipeline.headlessLayout(), null)));
        ClickSieve sieve = PerPartition.closedWithTask(new ClickSieve(nextLines, new Rules(pipeline, contents, now)));
        return Iterators.concat(new AbstractIterator<Iterator<Click>>() {
            @Override
            protected @Nullable Iterator<Click> computeNext() {
                return lines.hasNext() ? sieve.next().iterator() : endOfData();
            }
        });
    }
}
