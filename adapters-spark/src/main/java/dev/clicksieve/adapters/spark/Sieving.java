package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.cycle.BatchResult;
import dev.clicksieve.application.cycle.Part;
import dev.clicksieve.application.cycle.PartProcessor;
import dev.clicksieve.domain.limit.Claims;
import dev.clicksieve.domain.limit.Verdicts;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;

/** The sieve as RDD operations: from a batch's parts, one to a partition, to what each of them comes to. */
final class Sieving {
    private Sieving() {}

    /** With limits, this runs a first job for the claims and has the driver rule on them. The rest is lazy. */
    static JavaRDD<KryoSafe<BatchResult>> outcomes(
            JavaRDD<KryoSafe<Part>> parts,
            PartProcessor processor,
            Map<String, DistributedReference> references,
            Function<List<Claims>, List<Verdicts>> referee) {
        JavaRDD<KryoSafe<PartInput>> work = supplied(parts, processor, references);
        if (!processor.hasLimits()) {
            return work.map(wrapped -> outcome(processor, wrapped.value(), Verdicts.NONE));
        }
        List<Claims> claims = work
                .map(wrapped -> new KryoSafe<>(
                        processor.claims(wrapped.value().part(), wrapped.value().references())))
                .collect()
                .stream()
                .map(KryoSafe::value)
                .toList();
        JavaRDD<KryoSafe<Verdicts>> verdicts =
                oneEach(JavaSparkContext.fromSparkContext(parts.context()), referee.apply(claims));
        return work.zip(verdicts)
                .map(pair -> outcome(processor, pair._1().value(), pair._2().value()));
    }

    /** Runs the job. Outcomes are merged as they arrive, so the driver never holds them all. */
    static BatchResult merged(JavaRDD<KryoSafe<BatchResult>> outcomes, PartProcessor processor) {
        long maxCells = processor.maxCells();
        return outcomes.reduce((some, others) -> new KryoSafe<>(some.value().merge(others.value(), maxCells)))
                .value();
    }

    static <T> JavaRDD<KryoSafe<T>> oneEach(JavaSparkContext spark, List<T> values) {
        return spark.parallelize(values.stream().map(KryoSafe::new).toList(), values.size());
    }

    /** Joins come one after another, as a table may be keyed on a field that an earlier one adds. */
    private static JavaRDD<KryoSafe<PartInput>> supplied(
            JavaRDD<KryoSafe<Part>> parts, PartProcessor processor, Map<String, DistributedReference> references) {
        JavaRDD<KryoSafe<PartInput>> work = parts.map(wrapped -> new KryoSafe<>(new PartInput(wrapped.value())));
        Map<String, DistributedReference.Broadcasted> shared = new HashMap<>();
        for (Map.Entry<String, DistributedReference> reference : references.entrySet()) {
            if (reference.getValue() instanceof JoinedReference joined) {
                work = joined.joinInto(sharing(work, Map.copyOf(shared)), reference.getKey(), processor);
            } else {
                shared.put(reference.getKey(), (DistributedReference.Broadcasted) reference.getValue());
            }
        }
        return sharing(work, shared);
    }

    private static JavaRDD<KryoSafe<PartInput>> sharing(
            JavaRDD<KryoSafe<PartInput>> work, Map<String, DistributedReference.Broadcasted> broadcasts) {
        return work.map(wrapped -> new KryoSafe<>(wrapped.value().with(broadcasts)));
    }

    private static KryoSafe<BatchResult> outcome(PartProcessor processor, PartInput work, Verdicts verdicts) {
        return new KryoSafe<>(processor.outcome(work.part(), work.references(), verdicts));
    }
}
