package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.cycle.Outcome;
import dev.clicksieve.application.cycle.Part;
import dev.clicksieve.application.cycle.Task;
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
    static JavaRDD<Parcel<Outcome>> outcomes(
            JavaRDD<Parcel<Part>> parts,
            Task task,
            Map<String, Held> references,
            Function<List<Claims>, List<Verdicts>> referee) {
        JavaRDD<Parcel<Work>> work = supplied(parts, task, references);
        if (!task.hasLimits()) {
            return work.map(parcel -> outcome(task, parcel.value(), Verdicts.NONE));
        }
        List<Claims> claims = work
                .map(parcel -> new Parcel<>(
                        task.claims(parcel.value().part(), parcel.value().references())))
                .collect()
                .stream()
                .map(Parcel::value)
                .toList();
        JavaRDD<Parcel<Verdicts>> verdicts =
                oneEach(JavaSparkContext.fromSparkContext(parts.context()), referee.apply(claims));
        return work.zip(verdicts)
                .map(pair -> outcome(task, pair._1().value(), pair._2().value()));
    }

    /** Runs the job. Outcomes are merged as they arrive, so the driver never holds them all. */
    static Outcome merged(JavaRDD<Parcel<Outcome>> outcomes, Task task) {
        long maxCells = task.maxCells();
        return outcomes.reduce((some, others) -> new Parcel<>(some.value().merge(others.value(), maxCells)))
                .value();
    }

    static <T> JavaRDD<Parcel<T>> oneEach(JavaSparkContext spark, List<T> values) {
        return spark.parallelize(values.stream().map(Parcel::new).toList(), values.size());
    }

    /** Joins come one after another, as a table may be keyed on a field that an earlier one adds. */
    private static JavaRDD<Parcel<Work>> supplied(
            JavaRDD<Parcel<Part>> parts, Task task, Map<String, Held> references) {
        JavaRDD<Parcel<Work>> work = parts.map(parcel -> new Parcel<>(new Work(parcel.value())));
        Map<String, Held.Shared> shared = new HashMap<>();
        for (Map.Entry<String, Held> reference : references.entrySet()) {
            if (reference.getValue() instanceof Spread spread) {
                work = spread.joinInto(sharing(work, Map.copyOf(shared)), reference.getKey(), task);
            } else {
                shared.put(reference.getKey(), (Held.Shared) reference.getValue());
            }
        }
        return sharing(work, shared);
    }

    private static JavaRDD<Parcel<Work>> sharing(JavaRDD<Parcel<Work>> work, Map<String, Held.Shared> broadcasts) {
        return work.map(parcel -> new Parcel<>(parcel.value().with(broadcasts)));
    }

    private static Parcel<Outcome> outcome(Task task, Work work, Verdicts verdicts) {
        return new Parcel<>(task.outcome(work.part(), work.references(), verdicts));
    }
}
