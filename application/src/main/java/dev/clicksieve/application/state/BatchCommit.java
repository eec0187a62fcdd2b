package dev.clicksieve.application.state;

import dev.clicksieve.application.limit.LimitChanges;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.sieve.Tally;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/**
 * Everything that one batch adds to the store.
 *
 * @param marks the source's marks that change; an empty value removes a mark
 * @param lineNumbers how many lines have now been read under each mark
 * @param evidence about each expectation after this batch, by its id
 * @param onStoredCells is told, by count, how many cells the stored sketches add to the commit; it may throw to cancel
 */
public record BatchCommit(
        Output.Commit id,
        Tally tally,
        LimitChanges limits,
        List<Reject> rejects,
        Map<String, String> marks,
        Map<String, Long> lineNumbers,
        Map<String, Evidence> evidence,
        ObjLongConsumer<String> onStoredCells) {}
