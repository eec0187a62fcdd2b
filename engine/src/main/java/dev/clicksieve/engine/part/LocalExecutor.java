package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.Batch;
import dev.clicksieve.application.evaluation.BatchResult;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.engine.join.Answers;
import dev.clicksieve.engine.join.JoinSummary;
import dev.clicksieve.engine.keyed.LimitDecisions;
import dev.clicksieve.engine.keyed.ShardInput;
import dev.clicksieve.engine.keyed.ShardWork;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs a batch in the calling thread, for dry runs and tests. */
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
        return merged(processor, parts.size(), part -> processor.result(part, parts.get(part), references));
    }

    @Override
    public ScreenedBatch screen(PartProcessor processor, Sharding sharding) {
        List<PartLines> all = new ArrayList<>();
        List<ScreenedPart> screened = new ArrayList<>();
        ScreenedBatch batch = new ScreenedBatch() {
            @Override
            public List<JoinSummary> summaries() {
                return screened.stream().map(ScreenedPart::summary).toList();
            }

            @Override
            public void add(List<PartLines> more) {
                all.addAll(more);
                more.forEach(part -> screened.add(processor.screen(screened.size(), part, references, sharding)));
            }

            @Override
            public void addAnswered(List<Answers> ofEachPart) {
                add(ofEachPart.stream()
                        .map(answers -> screened.get(answers.part()).linesGiven(answers))
                        .toList());
            }

            @Override
            public <R extends Serializable> List<R> decide(
                    ShardWork<R> shards, List<ShardInput> ofDriver, Notices warnings) {
                return shards.decide(ScreenedPart.inputsOf(screened, shards.stage(), ofDriver));
            }

            @Override
            public BatchResult results(List<LimitDecisions> decisions) {
                return merged(
                        processor,
                        all.size(),
                        part -> processor.result(
                                part, all.get(part), references, screened.get(part), decisions.get(part)));
            }
        };
        batch.add(parts);
        return batch;
    }

    private static BatchResult merged(PartProcessor processor, int parts, IntFunction<BatchResult> resultOfPart) {
        return IntStream.range(0, parts)
                .mapToObj(resultOfPart)
                .reduce((some, others) -> some.merge(others, processor.task().maxCells()))
                .orElseThrow();
    }
}
