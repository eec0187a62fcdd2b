package example;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.adapters.spark.SparkSink;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;

/** A Structured Streaming query whose batches go through the whole pipeline, ledger included. */
final class OwnQuery {
    private OwnQuery() {}

    static StreamingQuery start(SparkSession spark, Path folder) throws TimeoutException {
        SparkSink sink = SparkSink.of(Rules.PIPELINE, FileLocations.in(folder), Rules.store(folder));
        return spark.readStream()
                .text(folder.resolve("logs").toString())
                .where("value NOT LIKE '%,organic'")
                .writeStream()
                .option("checkpointLocation", folder.resolve("checkpoint").toString())
                .foreachBatch(sink::countBatch)
                .start();
    }
}
