package dev.clicksieve.application.cycle;

import dev.clicksieve.application.evaluation.Evaluator;
import dev.clicksieve.application.evaluation.PlainEvaluator;
import dev.clicksieve.application.limit.LimitDecisions;
import dev.clicksieve.application.limit.PartSummary;
import dev.clicksieve.application.limit.ShardProcessor;
import dev.clicksieve.application.limit.ShardResult;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.domain.reference.Reference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs a batch in the calling thread with the plain functions, for dry runs and tests. */
public record LocalExecutor(List<Evaluator> parts, Map<String, Reference> references) implements BatchExecutor {
    public static LocalExecutor of(Batch<Reference> batch) {
        return new LocalExecutor(
                batch.parts().stream()
                        .map(part -> PlainEvaluator.ofLines(part.slices()))
                        .toList(),
                batch.references());
    }

    /** Plans and runs one batch. Returns false if there was none. */
    public static boolean step(BatchLoop<Reference> loop) {
        return loop.plan().map(batch -> loop.run(of(batch))).isPresent();
    }

    /** Runs batches until there is none. Where a real run would wait and try again, this throws. */
    public static void runAll(BatchLoop<Reference> loop) {
        for (boolean hasRun = true; hasRun; ) {
            hasRun = step(loop);
            if (!loop.hasEnded(Duration.ZERO) && !loop.trouble().isEmpty()) {
                throw new Outage(loop.trouble());
            }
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
            public List<ShardResult> judge(ShardProcessor shards, Notices warnings) {
                return shards.judge(screened.stream()
                        .flatMap(part -> part.inputsOf(shards.number()).stream())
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
                .reduce((some, others) -> some.merge(others, processor.maxCells()))
                .orElseThrow();
    }
}
