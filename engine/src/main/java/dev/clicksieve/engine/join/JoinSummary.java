package dev.clicksieve.engine.join;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.join.JoinStatus;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.engine.keyed.PartSummary;
import java.io.Serializable;
import java.util.List;

/**
 * What the driver needs to know of one part before the joins decide.
 *
 * @param keys for each slice of a merged batch: the row and the key of each line whose key differs from that of the line
 *     before, and then the row of its last line
 * @param answered is empty unless the part is made of the {@link Seekers} of another
 */
public record JoinSummary(PartSummary part, List<OfJoin> joins, List<long[]> keys, Seekers.Summary answered)
        implements Serializable {
    /**
     * One join's.
     *
     * @param touched by the partners and the questions
     * @param questions how many lines have asked the shards themselves
     * @param held the other lines that seek a partner
     */
    record OfJoin(TouchedShards touched, int questions, HeldLines<List<HeldLine>> held, JoinStatus.Samples samples)
            implements Serializable {}
}
