package dev.clicksieve.application.commit;

import dev.clicksieve.application.join.JoinChanges;
import dev.clicksieve.application.limit.LimitChanges;
import dev.clicksieve.application.order.Round;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.domain.count.Cell;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.sieve.Tally;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;

/**
 * Everything that one batch adds to the store.
 *
 * @param marks the source's marks that change; an empty value removes a mark
 * @param lineNumbers how many lines have now been read under each mark
 * @param tableVersions the version of each table that the batch was judged with, by the table's name
 * @param evidence about each expectation after this batch, by its id
 * @param onStoredCells is told, by count, how many cells the stored sketches add to the commit; it may throw to cancel
 */
public record BatchCommit(
        Output.Commit id,
        Tally tally,
        LimitChanges limits,
        JoinChanges joins,
        List<Reject> rejects,
        Map<String, String> marks,
        Map<String, Long> lineNumbers,
        List<LogRange> ranges,
        Round round,
        Map<String, String> tableVersions,
        Map<String, Evidence> evidence,
        ObjLongConsumer<String> onStoredCells) {

    public BatchCommit with(Tally other) {
        return with(other, limits, round);
    }

    /** The same commit as a recount makes it: without events or a round, and with only the cells that pass a test. */
    public BatchCommit forRecount(Predicate<Cell> isWanted) {
        Map<Cell, List<Total>> cells = new HashMap<>(tally.cells());
        cells.keySet().removeIf(isWanted.negate());
        return with(new Tally(tally.ledger(), tally.breakdown(), cells), limits.withoutEvents(), Round.NONE);
    }

    private BatchCommit with(Tally newTally, LimitChanges newLimits, Round newRound) {
        return new BatchCommit(
                id,
                newTally,
                newLimits,
                joins,
                rejects,
                marks,
                lineNumbers,
                ranges,
                newRound,
                tableVersions,
                evidence,
                onStoredCells);
    }
}
