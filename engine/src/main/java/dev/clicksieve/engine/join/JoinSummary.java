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
 */
public record JoinSummary(PartSummary part, List<OfJoin> joins, List<long[]> keys) implements Serializable {
    /**
     * One join's. The lines that it holds are in the order of their rows.
     *
     * @param touched by the partners
     * @param orders for each line, the highest key in its slice so far
     */
    @SuppressWarnings("ArrayRecordComponent") // Summaries are never compared.
    record OfJoin(TouchedShards touched, List<HeldLine> held, int[] rows, long[] orders, JoinStatus.Samples samples)
            implements Serializable {}
}
