package dev.clicksieve.application.books;

import dev.clicksieve.application.port.Output;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.limit.Allowances;
import dev.clicksieve.domain.sieve.Tally;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/**
 * Everything that one batch adds to the store.
 *
 * @param allowances as the referee left them
 * @param marks the source's marks that change; an empty value removes one
 * @param lineNumbers how many lines have now been read under each mark
 *
 * @param weigh is told of the cells that a count's stored sketches add to the commit, and may throw to call it off
 */
public record BatchCommit(
        Output.Commit batch,
        Tally tally,
        List<Allowances> allowances,
        List<Reject> rejects,
        Map<String, String> marks,
        Map<String, Long> lineNumbers,

        ObjLongConsumer<String> weigh) {}
