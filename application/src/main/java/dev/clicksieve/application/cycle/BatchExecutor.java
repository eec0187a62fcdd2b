package dev.clicksieve.application.cycle;

import dev.clicksieve.application.evaluation.Packed;
import dev.clicksieve.domain.limit.LimitedClick;
import java.util.List;

/**
 * Runs a {@link PartProcessor} on every part of one batch, on a cluster or in the calling thread. It is called on the
 * driver. It may run a part several times, but uses only one result of each. Any exception drops the batch.
 */
public interface BatchExecutor {
    /**
     * Returns {@link PartProcessor#limitKeys} of each part, in log order. It is called only if the pipeline has limits.
     */
    List<Packed<List<LimitedClick>>> limitKeys(PartProcessor processor);

    /**
     * Returns the merged {@link PartProcessor#result} of all parts.
     *
     * @param decisions has an element for each part, or is empty if the pipeline has no limits
     */
    BatchResult results(PartProcessor processor, List<LimitDecisions> decisions);
}
