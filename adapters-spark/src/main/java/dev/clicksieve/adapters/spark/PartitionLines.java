package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.LineSink;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;

/** The lines of one partition of somebody else's RDD, as a slice. It is read once, where it is made, and never sent.
 *
 * @param arrival the time of a DStream's batch, which stays the same however long the batch waits
 */
record PartitionLines(int partition, Iterator<String> lines, int most, Layout layout, OptionalLong arrival)
        implements Slice {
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
        arrival.ifPresent(sink::arrivedAt);
        for (int taken = 0; taken < most && lines.hasNext(); taken++) {
            sink.message(Objects.toString(lines.next(), "").getBytes(encoding), taken);
        }
    }
}
