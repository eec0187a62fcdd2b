package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.Precedents;
import dev.clicksieve.domain.limit.LimitGroup;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;

/** The work of one group of limits. */
public record ShardProcessor(
        Pipeline pipeline, int stage, LimitSnapshot snapshot, Precedents precedents, List<OfPart> parts)
        implements ShardWork<ShardResult> {
    /**
     * What is known of one part.
     *
     * @param stopped the rows that an earlier group has stopped
     */
    record OfPart(BitSet stopped, PartPlaces places) implements Serializable {}

    @Override
    public ShardResult decideShard(List<ShardInput> inputs, LimitSnapshot.Session session) {
        return new ShardEvaluator(this, inputs, session).decide();
    }

    LimitGroup group() {
        return LimitGroup.of(pipeline.limits()).get(stage);
    }
}
