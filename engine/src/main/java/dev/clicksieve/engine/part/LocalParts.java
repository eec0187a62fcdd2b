package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.BatchResult;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.engine.join.Answers;
import dev.clicksieve.engine.join.JoinSummary;
import dev.clicksieve.engine.keyed.AllCores;
import dev.clicksieve.engine.keyed.LimitDecisions;
import dev.clicksieve.engine.keyed.ShardInput;
import dev.clicksieve.engine.keyed.ShardWork;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The screened parts of a batch, all in this process. */
public final class LocalParts implements PartExecutor.ScreenedBatch {
    private final PartProcessor processor;
    private final Sharding sharding;
    private final Map<String, Reference> references;
    private final List<PartLines> lines;
    private final List<ScreenedPart> screened;
    private final boolean usesAllCores;

    /**
     * Takes a batch over once its parts have been screened, for the joins, the limits and the results.
     *
     * @param screened what {@link PartProcessor#screen} has made of each part that was read
     * @param usesAllCores is false if all work is to stay in the calling thread
     */
    public LocalParts(
            PartProcessor processor,
            Sharding sharding,
            List<PartLines> lines,
            Map<String, Reference> references,
            List<ScreenedPart> screened,
            boolean usesAllCores) {
        this.processor = processor;
        this.sharding = sharding;
        this.references = references;
        this.lines = new ArrayList<>(lines);
        this.screened = new ArrayList<>(screened);
        this.usesAllCores = usesAllCores;
    }

    @Override
    public List<JoinSummary> summaries() {
        return screened.stream().map(ScreenedPart::summary).toList();
    }

    @Override
    public void add(List<PartLines> released) {
        int first = lines.size();
        lines.addAll(released);
        screened.addAll(
                each(released.size(), nth -> processor.screen(first + nth, released.get(nth), references, sharding)));
    }

    @Override
    public void addAnswered(List<Answers> ofEachPart) {
        add(each(ofEachPart.size(), part -> screened.get(part).linesGiven(ofEachPart.get(part))));
    }

    @Override
    public <R extends Serializable> List<R> decide(ShardWork<R> shards, List<ShardInput> ofDriver, Notices warnings) {
        List<ShardInput> inputs = ScreenedPart.inputsOf(screened, shards.stage(), ofDriver);
        return usesAllCores ? shards.decideInParallel(inputs) : shards.decide(inputs);
    }

    @Override
    public BatchResult results(List<LimitDecisions> decisions) {
        List<BatchResult> ofParts = each(
                lines.size(),
                part -> processor.result(part, lines.get(part), references, screened.get(part), decisions.get(part)));
        return processor.merged(ofParts.stream());
    }

    private <T> List<T> each(int parts, IntFunction<T> work) {
        return usesAllCores
                ? AllCores.map(parts, work)
                : IntStream.range(0, parts).mapToObj(work).toList();
    }
}
