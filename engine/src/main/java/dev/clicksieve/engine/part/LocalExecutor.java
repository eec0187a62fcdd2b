package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.Batch;
import dev.clicksieve.application.evaluation.BatchResult;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.engine.keyed.LimitDecisions;
import dev.clicksieve.engine.keyed.PartSummary;
import dev.clicksieve.engine.keyed.ShardProcessor;
import dev.clicksieve.engine.keyed.ShardResult;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs a batch in the calling thread , for dry runs and tests. */
public record LocalExecutor(List<PartLines> parts, Map<String, Reference> references) implements PartExecutor {
    /** The entry point that the application finds as a service. */
    public static final class Service implements Provider {
        @Override
        public LocalExecutor executorOf(Batch<Reference> batch) {
            return new LocalExecutor(
                    batch.parts().stream()
                            .map(part -> PartLines.of(part.slices()))
                            .toList(),
                    batch.references());
        }
    }

    @Override
    public BatchResult results(PartProcessor processor) {
        return merged(processor, part -> processor.result(part, parts.get(part), references));
    }

    @Override
    public ScreenedBatch screen(PartProcessor processor, Sharding sharding) {
        List<ScreenedPart> screened = IntStream.range(0, parts.size())
                .mapToObj(part -> processor.screen(part, parts.get(part), references, sharding))
                .toList();
        return new ScreenedBatch() {
            @Override
            public List<PartSummary> summaries() {
                return screened.stream().map(ScreenedPart::summary).toList();
            }

            @Override
            public List<ShardResult> decide(ShardProcessor shards, Notices warnings) {
                return shards.decide(screened.stream()
                        .flatMap(part -> part.inputsOf(shards.stage()).stream())
                        .toList());
            }

            @Override
            public BatchResult results(List<LimitDecisions> decisions) {
                return merged(
                        processor,
                        part -> processor.result(
                                part, parts.get(part), references, screened.get(part), decisions.get(part)));
            }
        };
    }

    private BatchResult merged(PartProcessor processor, IntFunction<BatchResult> resultOfPart) {
        return IntStream.range(0, parts.size())
                .mapToObj(resultOfPart)
                .reduce((some, others) -> some.merge(others, processor.task().maxCells()))
                .orElseThrow();
    }
}
