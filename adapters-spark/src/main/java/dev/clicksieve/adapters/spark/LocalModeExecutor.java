package dev.clicksieve.adapters.spark;

import dev.clicksieve.adapters.spark.DistributedReference.Broadcasted;
import dev.clicksieve.application.evaluation.BatchResult;
import dev.clicksieve.application.evaluation.Part;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.engine.part.LocalParts;
import dev.clicksieve.engine.part.PartExecutor;
import dev.clicksieve.engine.part.PartLines;
import dev.clicksieve.engine.part.PartProcessor;
import dev.clicksieve.engine.part.ScreenedPart;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a batch as one Spark job, which reads its parts. In local mode they are then in the driver's process, where each
 * further job for a join or the limits would only add its delay.
 */
record LocalModeExecutor(SparkExecutor spark, List<Part> parts) implements PartExecutor {
    /** Only Spark can bring a list or table that is not broadcast to a part, and that holds for the parts of released lines too. */
    static PartExecutor ifPossible(SparkExecutor spark, List<Part> parts) {
        boolean areAllBroadcast = spark.references().values().stream().allMatch(Broadcasted.class::isInstance);
        return spark.inputs().context().isLocal() && areAllBroadcast ? new LocalModeExecutor(spark, parts) : spark;
    }

    @Override
    public BatchResult results(PartProcessor processor) {
        return spark.results(processor);
    }

    @Override
    public ScreenedBatch screen(PartProcessor processor, Sharding sharding) {
        List<ScreenedPart> screened = Handover.collect(PartRdds.map(
                spark.inputs(),
                input -> processor.screen(input.number(), input.lines(), input.references(), sharding)));
        Map<String, Reference> references = new HashMap<>();
        spark.references().forEach((key, reference) -> references.put(key, ((Broadcasted) reference).content()));
        return new LocalParts(
                processor, sharding, PartLines.ofEach(parts), references, screened, /* usesAllCores= */ true);
    }
}
