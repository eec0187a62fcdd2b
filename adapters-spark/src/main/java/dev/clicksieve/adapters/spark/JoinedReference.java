package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.port.ReferenceFile.Entry;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.reference.FileVersion;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.engine.part.PartProcessor;
import dev.clicksieve.engine.reference.CompactContainers;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.spark.HashPartitioner;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * A version of a list or table that is partitioned over the executors by key, and that no JVM holds whole. Each part of
 * a batch gets just the entries that its clicks ask for, so the rules run in the same way as with a broadcast.
 */
abstract class JoinedReference implements DistributedReference {
    private static final long BYTES_PER_PARTITION = 8L << 20;

    private final FileVersion version;

    JoinedReference(FileVersion version) {
        this.version = version;
    }

    /**
     * Joins the keys that the parts ask for with the entries, and returns each part's partition with its encoded entries.
     */
    abstract JavaPairRDD<Integer, String> matches(JavaPairRDD<String, Integer> keysAndParts);

    /** Computes and persists the entries, and returns how many there are. */
    abstract long materialize();

    /** Has an executor read the file, and refuses a key that has two different rows. */
    static Broadcaster.Distributed<DistributedReference> load(
            JavaSparkContext spark, FileVersion version, Strategy strategy) {
        int partitions =
                (int) Math.max(spark.defaultParallelism(), version.stamp().bytes() / BYTES_PER_PARTITION);
        JavaPairRDD<String, String> entries = spark.parallelize(List.of(0), 1)
                .flatMapToPair(unused -> PerPartition.closedWithTask(version.entries())
                        .map(entry -> new Tuple2<>(entry.key(), Json.write(entry)))
                        .iterator())
                .reduceByKey(
                        new HashPartitioner(partitions),
                        (one, other) -> Json.write(version.requireSameRow(decode(one), decode(other))));
        JoinedReference joined = strategy == Strategy.SQL
                ? new SqlJoinedReference(version, entries)
                : new RddJoinedReference(version, entries);
        try {
            return new Broadcaster.Distributed<>(joined, joined.materialize(), Optional.empty());
        } catch (RuntimeException e) {
            joined.release();
            throw e;
        }
    }

    /** Gives each part the entries of this version that its clicks ask for. */
    JavaRDD<PartInput> joinInto(JavaRDD<PartInput> inputs, String name, PartProcessor processor) {
        FileVersion file = version;
        // A part goes by its partition, as the numbers of those that a join releases do not start at zero.
        JavaPairRDD<String, Integer> asked = inputs.flatMapToPair(input -> {
            int partition = TaskContext.getPartitionId();
            Set<String> keys = new HashSet<>();
            Reference recorder = file.backedBy(wanted -> {
                keys.addAll(wanted);
                return List.of();
            });
            processor.probe(input.lines(), input.with(name, recorder).references());
            return keys.stream().map(key -> new Tuple2<>(key, partition)).iterator();
        });
        JavaRDD<Entry> found = matches(asked)
                .partitionBy(new HashPartitioner(inputs.getNumPartitions()))
                .map(match -> decode(match._2()));
        return inputs.zipPartitions(found, (input, entries) -> {
            Reference needed =
                    file.build(entries, new CompactContainers(), sentence -> {}).reference();
            return List.of(input.next().with(name, needed)).iterator();
        });
    }

    /** Entries are shuffled as JSON, which both Spark SQL and Kryo can carry. */
    private static Entry decode(String json) {
        return Json.read(json, Entry.class);
    }

    private static final class RddJoinedReference extends JoinedReference {
        private final JavaPairRDD<String, String> entries;

        RddJoinedReference(FileVersion version, JavaPairRDD<String, String> entries) {
            super(version);
            this.entries = entries.persist(StorageLevel.DISK_ONLY());
        }

        @Override
        long materialize() {
            return entries.count();
        }

        @Override
        JavaPairRDD<Integer, String> matches(JavaPairRDD<String, Integer> keysAndParts) {
            return keysAndParts
                    .leftOuterJoin(entries, entries.partitioner().get())
                    .values()
                    .filter(joined -> joined._2().isPresent())
                    .mapToPair(joined -> new Tuple2<>(joined._1(), joined._2().get()));
        }

        @Override
        public void release() {
            entries.unpersist(false);
        }
    }
}
