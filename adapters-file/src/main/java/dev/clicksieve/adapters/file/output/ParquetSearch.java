package dev.clicksieve.adapters.file.output;

import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.domain.time.TimeSpan;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.statistics.LongStatistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * Reads the records of a Parquet file that are of some times and pass some tests. It makes no text of the others, and
 * skips a file by the statistics of its times.
 *
 * @param records takes each with its time in epoch milliseconds
 */
record ParquetSearch(TimeSpan times, Map<String, Predicate<String>> hints, Consumer<Map<String, String>> records) {
    /** One column of a row group, at its present row. */
    private record Cursor(String name, ColumnReader values, boolean isNumber) {
        boolean hasValue() {
            return values.getCurrentDefinitionLevel() == values.getDescriptor().getMaxDefinitionLevel();
        }

        String text() {
            return isNumber
                    ? String.valueOf(values.getLong())
                    : values.getBinary().toStringUsingUTF8();
        }

        void next() {
            if (hasValue()) {
                values.skip();
            }
            values.consume();
        }
    }

    void read(Content file, long size) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(ParquetStreams.input(file, size))) {
            for (BlockMetaData group : reader.getRowGroups()) {
                if (mayHaveTimes(group)) {
                    read(reader.getFileMetaData().getSchema().getColumns(), reader.readNextRowGroup());
                } else {
                    reader.skipNextRowGroup();
                }
            }
        }
    }

    private boolean mayHaveTimes(BlockMetaData group) {
        return group.getColumns().stream()
                .filter(column -> column.getPath().toDotString().equals(RecordWriter.TIME))
                .allMatch(column -> !(column.getStatistics() instanceof LongStatistics known && known.hasNonNullValue())
                        || times.overlaps(TimeSpan.ofMillis(known.getMin(), known.getMax())));
    }

    private void read(List<ColumnDescriptor> columns, PageReadStore group) {
        List<Cursor> cursors =
                columns.stream().map(column -> cursorOf(column, group)).toList();
        List<BooleanSupplier> tests = cursors.stream().flatMap(this::testOf).toList();
        for (long left = group.getRowCount(); left > 0; left--) {
            boolean isWanted = true;
            for (int i = 0; isWanted && i < tests.size(); i++) {
                isWanted = tests.get(i).getAsBoolean();
            }
            if (isWanted) {
                Map<String, String> record = new LinkedHashMap<>();
                cursors.stream().filter(Cursor::hasValue).forEach(cursor -> record.put(cursor.name, cursor.text()));
                records.accept(record);
            }
            for (Cursor cursor : cursors) {
                cursor.next();
            }
        }
    }

    /** A field that is named like one of the output's own columns is in another column, and so has no test here. */
    private Stream<BooleanSupplier> testOf(Cursor cursor) {
        if (cursor.name.equals(RecordWriter.TIME)) {
            return Stream.of(() -> !cursor.hasValue() || times.contains(Math.floorDiv(cursor.values.getLong(), 1000)));
        }
        return Stream.ofNullable(FateRecords.isOwnColumn(cursor.name) ? null : hints.get(cursor.name))
                .map(test -> () -> !cursor.hasValue() || test.test(cursor.text()));
    }

    private static Cursor cursorOf(ColumnDescriptor column, PageReadStore group) {
        return new Cursor(
                column.getPath()[0],
                new ColumnReaderImpl(column, group.getPageReader(column), new PrimitiveConverter() {}, null),
                column.getPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.INT64);
    }
}
