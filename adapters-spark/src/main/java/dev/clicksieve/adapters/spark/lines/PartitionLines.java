package dev.clicksieve.adapters.spark.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Iterators;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.LineSink;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.functions;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one partition of the user's RDD, as a slice. It is read where it is made, and is never serialized.
 *
 * @param lines are in the layout's encoding
 * @param most how many lines each reading takes from the iterator
 * @param arrival the time of a DStream's batch in epoch milliseconds, which stays the same however long the batch waits
 */
public record PartitionLines(
        int partition,
        Iterator<byte[]> lines,
        int most,
        Layout layout,
        @Nullable Long arrival) implements Slice {
    public static JavaRDD<byte[]> of(JavaRDD<String> lines, Layout layout) {
        return lines.mapPartitions(some -> encoded(some, layout));
    }

    /** The column {@code value}, as Spark's text, socket and Kafka sources have it; or, for JSON, each whole row. */
    public static Dataset<byte[]> of(Dataset<Row> rows, Layout layout) {
        boolean hasLines = List.of(rows.columns()).contains("value");
        Column text = functions.coalesce(
                functions.expr(hasLines ? "CAST(value AS STRING)" : "to_json(struct(*))"), functions.lit(""));
        // Spark keeps text as UTF-8, so it need not be decoded on its way here.
        return layout.encoding().equals(UTF_8)
                ? rows.select(text.cast("binary")).as(Encoders.BINARY())
                : rows.select(text)
                        .as(Encoders.STRING())
                        .mapPartitions(
                                (MapPartitionsFunction<String, byte[]>) some -> encoded(some, layout),
                                Encoders.BINARY());
    }

    private static Iterator<byte[]> encoded(Iterator<String> lines, Layout layout) {
        Charset encoding = layout.encoding();
        return Iterators.transform(lines, line -> Objects.toString(line, "").getBytes(encoding));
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
        if (arrival != null) {
            sink.arrivedAt(arrival);
        }
        for (int taken = 0; taken < most && lines.hasNext(); taken++) {
            sink.message(lines.next(), taken);
        }
    }
}
