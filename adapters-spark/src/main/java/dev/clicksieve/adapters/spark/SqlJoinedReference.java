package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.reference.FileVersion;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** Joins by Spark SQL. */
final class SqlJoinedReference extends JoinedReference {
    private final SparkSession session = SparkSession.builder().getOrCreate();
    private final int partitions;
    private final Dataset<Row> entries;

    SqlJoinedReference(FileVersion version, JavaPairRDD<String, String> entries) {
        super(version);
        this.partitions = entries.getNumPartitions();
        this.entries = session.createDataset(entries.rdd(), Encoders.tuple(Encoders.STRING(), Encoders.STRING()))
                .toDF("key", "entry")
                .repartition(partitions, functions.col("key"))
                .persist(StorageLevel.DISK_ONLY());
    }

    @Override
    long materialize() {
        return entries.count();
    }

    /** The hint keeps Spark from collecting either side to the driver for a broadcast. */
    @Override
    JavaPairRDD<Integer, String> matches(JavaPairRDD<String, Integer> keysAndParts) {
        return session.createDataset(keysAndParts.rdd(), Encoders.tuple(Encoders.STRING(), Encoders.INT()))
                .toDF("key", "part")
                .repartition(partitions, functions.col("key"))
                .hint("shuffle_hash", new Object[0])
                .join(entries, "key")
                .javaRDD()
                .mapToPair(row -> new Tuple2<>(row.getInt(1), row.getString(2)));
    }

    @Override
    public void release() {
        entries.unpersist(false);
    }
}
