package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.cycle.PartProcessor;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.reference.FileVersion;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.text.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * A version of a list or table that is spread over the executors by key, and that no JVM holds whole. Each part of a
 * batch gets just the entries that its clicks ask for, so the stages themselves are the same as with a broadcast.
 */
abstract class JoinedReference implements DistributedReference {
    private static final long BYTES_PER_PARTITION = 8L << 20;

    final FileVersion version;

    JoinedReference(FileVersion version) {
        this.version = version;
    }

    /** For each key that has an entry and each part that asks for it: the part, the key and the encoded entry. */
    abstract JavaPairRDD<Integer, Tuple2<String, String>> matches(JavaPairRDD<String, Integer> keysAndParts);

    /** Has an executor read the file, and refuses a key that has two different rows. */
    static Broadcaster.Distributed<DistributedReference> load(
            JavaSparkContext spark, FileVersion version, Strategy strategy) {
        int partitions = (int) Math.max(spark.defaultParallelism(), version.bytes() / BYTES_PER_PARTITION);
        JavaPairRDD<String, String> entries = spark.parallelize(List.of(0), 1)
                .flatMapToPair(unused -> read(version))
                .reduceByKey(new HashPartitioner(partitions), (one, other) -> agreed(version, one, other))
                .mapValues(keyed -> keyed.substring(keyed.indexOf('\n') + 1));
        JoinedReference joined = strategy == Strategy.SQL
                ? new SqlJoinedReference(version, entries)
                : new RddJoinedReference(version, entries);
        try {
            return new Broadcaster.Distributed<>(joined, joined.fill());
        } catch (RuntimeException e) {
            joined.release();
            throw e;
        }
    }

    /** Computes and keeps the entries, and returns how many there are. */
    abstract long fill();

    /** Adds, to each part's work, the entries that it needs of this version. */
    JavaRDD<KryoSafe<PartInput>> joinInto(JavaRDD<KryoSafe<PartInput>> work, String name, PartProcessor processor) {
        FileVersion file = version;
        JavaPairRDD<String, Integer> asked = work.flatMapToPair(wrapped -> {
            Set<String> keys = new HashSet<>();
            PartInput mine = wrapped.value();
            Reference noting = file.asking(wanted -> {
                keys.addAll(wanted);
                return List.of();
            });
            processor.probe(mine.part(), mine.with(name, noting).references());
            return keys.stream()
                    .map(key -> new Tuple2<>(key, mine.part().number()))
                    .iterator();
        });
        return work.zipPartitions(
                matches(asked)
                        .partitionBy(new HashPartitioner(work.getNumPartitions()))
                        .values(),
                (wrappers, found) -> {
                    List<FileVersion.Entry> entries = new ArrayList<>();
                    found.forEachRemaining(match -> entries.add(FileVersion.Entry.decode(match._1(), match._2())));
                    Reference needed =
                            file.assemble(entries.iterator(), sentence -> {}).content();
                    return List.of(new KryoSafe<>(wrappers.next().value().with(name, needed)))
                            .iterator();
                });
    }

    /** Each value starts with its key, as JSON on a line of its own, for a conflict to name. */
    private static Iterator<Tuple2<String, String>> read(FileVersion version) {
        FileVersion.Cursor cursor = PerPartition.closedWithTask(version.open());
        return io.vavr.collection.Iterator.ofAll(cursor)
                .map(entry -> new Tuple2<>(entry.key(), Json.write(List.of(entry.key())) + "\n" + entry.encode()));
    }

    private static String agreed(FileVersion version, String one, String other) {
        FileVersion.Entry first = decode(one);
        FileVersion.Entry second = decode(other);
        if (!first.values().equals(second.values())) {
            throw version.conflict(first.key(), first.line(), second.line());
        }
        return first.line() < second.line() ? one : other;
    }

    private static FileVersion.Entry decode(String keyed) {
        String[] lines = keyed.split("\n", 2);
        return FileVersion.Entry.decode(Json.readArray(lines[0]).get(0), lines[1]);
    }

    private static final class RddJoinedReference extends JoinedReference {
        private final JavaPairRDD<String, String> entries;

        RddJoinedReference(FileVersion version, JavaPairRDD<String, String> entries) {
            super(version);
            this.entries = entries.persist(StorageLevel.DISK_ONLY());
        }

        @Override
        long fill() {
            return entries.count();
        }

        @Override
        JavaPairRDD<Integer, Tuple2<String, String>> matches(JavaPairRDD<String, Integer> keysAndParts) {
            return keysAndParts
                    .leftOuterJoin(entries, entries.partitioner().get())
                    .filter(joined -> joined._2()._2().isPresent())
                    .mapToPair(joined -> new Tuple2<>(
                            joined._2()._1(),
                            new Tuple2<>(joined._1(), joined._2()._2().get())));
        }

        @Override
        public void release() {
            entries.unpersist(false);
        }
    }
}
