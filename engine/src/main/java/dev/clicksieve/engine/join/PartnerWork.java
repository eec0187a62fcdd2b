package dev.clicksieve.engine.join;

import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.order.RoundTicks;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Partner;
import dev.clicksieve.engine.keyed.PartPlaces;
import dev.clicksieve.engine.keyed.ShardInput;
import dev.clicksieve.engine.keyed.ShardWork;
import java.util.List;

/**
 * The work of one join on its shards. Parts send the partners, and both they and the driver the lines that ask for one.
 *
 * @param places one for each part, and then one for the driver's questions
 * @param firstNumber is above the {@link Partner#number} of each stored partner
 * @param ticks say when a part's lines were read
 */
public record PartnerWork(
        Join join, int stage, LimitSnapshot snapshot, List<PartPlaces> places, long firstNumber, RoundTicks ticks)
        implements ShardWork<PartnerResult> {
    @Override
    public PartnerResult decideShard(List<ShardInput> inputs, LimitSnapshot.Session session) {
        return new PartnerShard(this, inputs, session).decide();
    }

    boolean isTheDriver(int part) {
        return part == places.size() - 1;
    }
}
