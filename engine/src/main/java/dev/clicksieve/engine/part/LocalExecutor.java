package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.Batch;
import dev.clicksieve.application.evaluation.BatchResult;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.domain.reference.Reference;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a batch in the calling thread, for dry runs and tests. */
public record LocalExecutor(List<PartLines> parts, Map<String, Reference> references) implements PartExecutor {
    /** The entry point that the application finds as a service. */
    public static final class Service implements Provider {
        @Override
        public LocalExecutor executorOf(Batch<Reference> batch) {
            return new LocalExecutor(PartLines.ofEach(batch.parts()), batch.references());
        }
    }

    @Override
    public BatchResult results(PartProcessor processor) {
        return processor.merged(eachPart(part -> processor.result(part, parts.get(part), references)));
    }

    @Override
    public ScreenedBatch screen(PartProcessor processor, Sharding sharding) {
        return new LocalParts(
                processor,
                sharding,
                parts,
                references,
                eachPart(part -> processor.screen(part, parts.get(part), references, sharding))
                        .toList(),
                /* usesAllCores= */ false);
    }

    private <T> Stream<T> eachPart(IntFunction<T> work) {
        return IntStream.range(0, parts.size()).mapToObj(work);
    }
}
