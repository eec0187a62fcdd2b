package dev.clicksieve.application.evaluation;

import dev.clicksieve.application.order.Rounds;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.Serializable;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an executor must know to evaluate the lines of one batch.
 *
 * @param prints whether the counted clicks are sent back for the console
 * @param dueExpectations the ids of the expectations that this batch tests
 * @param rounds is null unless the batch merges several logs
 */
public record BatchTask(
        Pipeline pipeline,
        Output.Commit batch,
        Instant planned,
        long maxCells,
        @Nullable Output output,
        boolean prints,
        Set<String> dueExpectations,
        @Nullable Rounds rounds)
        implements Serializable {
    /** Whether the lines themselves are wanted, beside their counts. */
    public boolean showsLines() {
        return output != null || prints;
    }
}
