package dev.clicksieve.adapters.file.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;

import dev.clicksieve.adapters.file.upgrade.StagedLine;
import dev.clicksieve.domain.text.Case;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/** Writes a Parquet file of one row group, which it holds in memory. So a column can be added at any row. */
final class ParquetWriter extends RecordWriter {
    /** A log of JSON may have any number of keys. */
    private static final int MOST_FIELDS = 500;

    /** A name stands in the schema of a whole file, even if only one line has it. */
    private static final int LONGEST_NAME = 256;

    private static final Set<String> NO_FIELDS = Set.of(TIME, ID, OTHER);

    private final String kind;
    private final OutputStream out;

    /** By the name in lower case, as Spark cannot read a file whose names differ only in case. */
    private final Map<String, ParquetColumn> columns = new LinkedHashMap<>();

    private final NameCache<Optional<ParquetColumn>> texts = new NameCache<>(this::columnOfText);
    private int fields;
    private long rows;

    ParquetWriter(String kind, OutputStream out) {
        this.kind = kind;
        this.out = out;
    }

    /** Writes a whole file of lines that were staged as text. */
    static void write(String kind, Iterator<StagedLine> lines, OutputStream out) throws IOException {
        RecordWriter writer = new ParquetWriter(kind, out);
        while (lines.hasNext()) {
            StagedLine line = lines.next();
            if (line.millis().isPresent()) {
                writer.time(line.millis().getAsLong());
            }
            for (Map.Entry<String, String> field : line.texts().entrySet()) {
                writer.text(field.getKey(), field.getValue());
            }
            if (line.offset().isPresent()) {
                writer.number("offset", line.offset().getAsLong());
            }
            writer.endRecord();
        }
        writer.finish();
    }

    @Override
    void text(String name, byte[] utf8, int from, int to) throws IOException {
        Optional<ParquetColumn> column = texts.next(name);
        if (column.isPresent()) {
            column.get().add(rows, utf8, from, to);
        } else {
            other(name, new String(utf8, from, to - from, UTF_8));
        }
    }

    @Override
    void number(String name, long value) throws IOException {
        columns.computeIfAbsent(
                        name, unused -> new ParquetColumn(Types.optional(INT64).named(name)))
                .add(rows, value);
    }

    @Override
    void time(long millis) throws IOException {
        columns.computeIfAbsent(
                        TIME,
                        name -> new ParquetColumn(Types.optional(INT64)
                                .as(LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MILLIS))
                                .named(name)))
                .add(rows, millis);
    }

    @Override
    long bytes() {
        return columns.values().stream().mapToLong(ParquetColumn::bytes).sum();
    }

    @Override
    void finish() throws IOException {
        MessageType schema = new MessageType(
                kind, columns.values().stream().<Type>map(column -> column.type).toList());
        ParquetFileWriter file = new ParquetFileWriter(
                ParquetStreams.output(out),
                schema,
                ParquetFileWriter.Mode.CREATE,
                0,
                0,
                Integer.MAX_VALUE,
                Integer.MAX_VALUE,
                false);
        file.start();
        file.startBlock(rows);
        for (ParquetColumn column : columns.values()) {
            column.writeTo(file, schema.getColumnDescription(new String[] {column.type.getName()}), rows);
        }
        file.endBlock();
        file.end(Map.of());
    }

    @Override
    protected void endRecord(byte[] otherFields) throws IOException {
        if (otherFields.length > 0) {
            columns.computeIfAbsent(OTHER, name -> new ParquetColumn(textType(name)))
                    .add(rows, otherFields, 0, otherFields.length);
        }
        texts.endRecord();
        rows++;
    }

    private Optional<ParquetColumn> columnOfText(String name) {
        String folded = Case.fold(name);
        boolean isField = !NO_FIELDS.contains(folded);
        boolean fits =
                isField ? fields < MOST_FIELDS && !name.isEmpty() && name.length() <= LONGEST_NAME : name.equals(ID);
        if (fits && !columns.containsKey(folded)) {
            columns.put(folded, new ParquetColumn(textType(name)));
            fields += isField ? 1 : 0;
        }
        return Optional.ofNullable(columns.get(folded))
                .filter(column -> column.type.equals(textType(name)) && !name.equals(OTHER));
    }

    /** All values of a click are text, as they are in the log. */
    private static PrimitiveType textType(String name) {
        return Types.optional(BINARY).as(LogicalTypeAnnotation.stringType()).named(name);
    }
}
