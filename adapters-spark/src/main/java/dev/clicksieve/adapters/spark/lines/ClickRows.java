package dev.clicksieve.adapters.spark.lines;

import com.google.common.collect.Iterators;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.click.ClickBytes;
import dev.clicksieve.domain.text.Case;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/**
 * Gives Spark SQL each click as its bytes and the bounds of its values. The fields are expressions on those, so Spark's
 * optimizer leaves out the ones that a query does not use.
 */
public final class ClickRows {
    private final List<String> fields;

    /** The names of the last click, and the index of each of the fields among them. */
    private String[] names = {};

    private int[] indexes = {};

    private ClickRows(List<String> fields) {
        this.fields = fields;
    }

    public static Encoder<Row> encoder() {
        return Encoders.row(new StructType()
                .add("text", DataTypes.BinaryType, false)
                .add("bounds", DataTypes.createArrayType(DataTypes.IntegerType, false), false)
                .add("millis", DataTypes.LongType, false));
    }

    /** Rows for the {@link #encoder}, which have the bounds of these fields. */
    public static Iterator<Row> of(Iterator<Click> clicks, List<String> fields) {
        return Iterators.transform(clicks, new ClickRows(fields)::rowOf);
    }

    /** Turns such rows into a text column for each field, and the timestamp. */
    public static Dataset<Row> withColumns(Dataset<Row> rows, List<String> fields, String timeColumn) {
        Stream<Column> texts = IntStream.range(0, fields.size())
                .mapToObj(field -> functions
                        .expr("coalesce(CAST(substring(text, bounds[" + 2 * field + "] + 1, bounds[" + (2 * field + 1)
                                + "]) AS STRING), '')")
                        .as(fields.get(field)));
        Column time = functions.expr("timestamp_millis(millis)").as(timeColumn);
        return rows.select(Stream.concat(texts, Stream.of(time)).toArray(Column[]::new));
    }

    @SuppressWarnings("ReferenceEquality") // The clicks of one layout share their names.
    private Row rowOf(Click click) {
        ClickBytes bytes = ClickBytes.of(click);
        if (bytes.names != names) {
            names = bytes.names;
            indexes = fields.stream()
                    .mapToInt(field -> Case.indexOf(List.of(names), field))
                    .toArray();
        }
        int[] startsAndLengths = new int[2 * indexes.length];
        for (int field = 0; field < indexes.length; field++) {
            // A table may lose a column while a streaming query runs.
            if (indexes[field] >= 0) {
                startsAndLengths[2 * field] = bytes.start(indexes[field]);
                startsAndLengths[2 * field + 1] = bytes.end(indexes[field]) - bytes.start(indexes[field]);
            }
        }
        return RowFactory.create(bytes.text, startsAndLengths, bytes.millis);
    }
}
