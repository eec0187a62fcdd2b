package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.LineSink;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one partition of the user's RDD, as a slice. It is read where it is made, and is never serialized.
 *
 * @param most how many lines each reading takes from the iterator
 * @param arrival the time of a DStream's batch in epoch milliseconds, which stays the same however long the batch waits
 */
record PartitionLines(
        int partition,
        Iterator<String> lines,
        int most,
        Layout layout,
        @Nullable Long arrival) implements Slice {
    /** The column {@code value}, as Spark's text, socket and Kafka sources have it; or, for JSON, each whole row. */
    static Dataset<String> of(Dataset<Row> rows) {
        boolean hasLines = List.of(rows.columns()).contains("value");
        return rows.select(functions.expr(hasLines ? "CAST(value AS STRING)" : "to_json(struct(*))"))
                .as(Encoders.STRING());
    }

    @Override
    public String origin() {
        return "partition " + partition;
    }

    @Override
    public Optional<String> mark() {
        return Optional.empty();
    }

    @Override
    public long offset() {
        return 0;
    }

    @Override
    public long bytes() {
        return 0;
    }

    @Override
    public void copyTo(LineSink sink) {
        Charset encoding = layout.encoding();
        if (arrival != null) {
            sink.arrivedAt(arrival);
        }
        for (int taken = 0; taken < most && lines.hasNext(); taken++) {
            sink.message(Objects.toString(lines.next(), "").getBytes(encoding), taken);
        }
    }
}
