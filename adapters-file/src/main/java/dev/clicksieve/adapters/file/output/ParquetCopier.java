package dev.clicksieve.adapters.file.output;

import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.domain.text.Json;
import io.vavr.CheckedRunnable;
import java.io.IOException;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.MessageType;

/** Gives the records of a Parquet file to a writer, without making an object of each. */
final class ParquetCopier extends RecordMaterializer<Boolean> {
    private final RecordWriter writer;
    private final BooleanSupplier keepsNext;
    private final List<Column> columns;
    private boolean isKept;

    private final class Column extends PrimitiveConverter {
        private final String name;

        Column(String name) {
            this.name = name;
        }

        @Override
        public void addBinary(Binary value) {
            if (name.equals(RecordWriter.OTHER)) {
                ifKept(() -> Json.readObject(value.toStringUsingUTF8()).forEach(writer::other));
            } else {
                byte[] utf8 = value.getBytesUnsafe();
                ifKept(() -> writer.text(name, utf8, 0, utf8.length));
            }
        }

        @Override
        public void addLong(long value) {
            ifKept(name.equals(RecordWriter.TIME) ? () -> writer.time(value) : () -> writer.number(name, value));
        }
    }

    private ParquetCopier(MessageType schema, BooleanSupplier keepsNext, RecordWriter writer) {
        this.writer = writer;
        this.keepsNext = keepsNext;
        this.columns = schema.getFields().stream()
                .map(field -> new Column(field.getName()))
                .toList();
    }

    /** It asks about each record in turn. */
    static void copy(Content file, long size, BooleanSupplier keepsNext, RecordWriter writer) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(ParquetStreams.input(file, size))) {
            MessageType schema = reader.getFileMetaData().getSchema();
            ParquetCopier copier = new ParquetCopier(schema, keepsNext, writer);
            for (PageReadStore group = reader.readNextRowGroup(); group != null; group = reader.readNextRowGroup()) {
                RecordReader<Boolean> records =
                        new ColumnIOFactory().getColumnIO(schema).getRecordReader(group, copier);
                for (long left = group.getRowCount(); left > 0; left--) {
                    var unused = records.read();
                }
            }
        }
    }

    @Override
    public Boolean getCurrentRecord() {
        return isKept;
    }

    @Override
    public GroupConverter getRootConverter() {
        return new GroupConverter() {
            @Override
            public Converter getConverter(int column) {
                return columns.get(column);
            }

            @Override
            public void start() {
                isKept = keepsNext.getAsBoolean();
            }

            @Override
            public void end() {
                ifKept(writer::endRecord);
            }
        };
    }

    private void ifKept(CheckedRunnable step) {
        if (isKept) {
            step.unchecked().run();
        }
    }
}
