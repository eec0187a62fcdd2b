package dev.clicksieve.adapters.spark;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.DefaultSerializer;
import com.esotericsoftware.kryo.serializers.JavaSerializer;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;
import scala.Function2;
import scala.collection.Iterator;
import scala.runtime.BoxedUnit;

/**
 * Brings the results of one Spark job to the driver. Spark serializes them even in local mode, so a task that runs in the
 * driver's JVM leaves its results there, and returns only a ticket. Such a result is no copy, so nobody may change it.
 */
final class Handover {
    /** The results that wait in this JVM, for each job that it drives. */
    private static final Map<UUID, Map<UUID, List<?>>> WAITING = new ConcurrentHashMap<>();

    /** It holds the results of one task, unless they wait under the ticket. */
    @DefaultSerializer(JavaSerializer.class)
    private record Parcel<T>(UUID ticket, @Nullable List<T> results) implements Serializable {
        @SuppressWarnings("unchecked") // Only results of this job wait under its id.
        List<T> open(Map<UUID, List<?>> waiting) {
            return results != null ? results : (List<T>) requireNonNull(waiting.remove(ticket));
        }
    }

    /** It is no lambda, for the reason that {@link PartRdds} gives. */
    private record Packing<T>(UUID job) implements Function2<TaskContext, Iterator<T>, Parcel<T>>, Serializable {
        @Override
        public Parcel<T> apply(TaskContext task, Iterator<T> partition) {
            List<T> results = new ArrayList<>();
            while (partition.hasNext()) {
                results.add(partition.next());
            }
            UUID ticket = UUID.randomUUID();
            Map<UUID, List<?>> waiting = WAITING.get(job);
            if (waiting == null) {
                return new Parcel<>(ticket, results);
            }
            waiting.put(ticket, results);
            return new Parcel<>(ticket, null);
        }
    }

    private Handover() {}

    /** The results are in the order of their partitions. */
    static <T> List<T> collect(JavaRDD<T> results) {
        Map<Integer, List<T>> byPartition = new TreeMap<>();
        run(results, byPartition::put);
        return byPartition.values().stream().flatMap(List::stream).toList();
    }

    /** The results are merged as they arrive, so the driver never holds them all. There must be at least one. */
    static <T> T reduce(JavaRDD<T> results, BinaryOperator<T> merger) {
        AtomicReference<T> merged = new AtomicReference<>();
        run(
                results,
                (partition, some) -> some.forEach(result ->
                        merged.updateAndGet(earlier -> earlier == null ? result : merger.apply(earlier, result))));
        return requireNonNull(merged.get());
    }

    /** Spark calls the receiver once for each partition, and never twice at a time. */
    private static <T> void run(JavaRDD<T> results, BiConsumer<Integer, List<T>> receiver) {
        UUID job = UUID.randomUUID();
        Map<UUID, List<?>> waiting = new ConcurrentHashMap<>();
        Function2<Object, Parcel<T>, BoxedUnit> onArrival = (partition, parcel) -> {
            receiver.accept((Integer) partition, parcel.open(waiting));
            return BoxedUnit.UNIT;
        };
        WAITING.put(job, waiting);
        try {
            results.context().runJob(results.rdd(), new Packing<T>(job), onArrival, PartRdds.<Parcel<T>>anyTag());
        } finally {
            WAITING.remove(job);
        }
    }
}
