package dev.clicksieve.adapters.file.output;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.PrimitiveType;
import org.xerial.snappy.Snappy;

/**
 * The pages of one optional column, in the plain encoding. The library's own column writers need the whole schema before
 * the first row, which lines of JSON do not have. Only numbers get statistics.
 */
final class ParquetColumn {
    private static final int PAGE_BYTES = 128 * 1024;

    final PrimitiveType type;

    private final Statistics<?> statistics;
    private final List<Page> pages = new ArrayList<>();

    /** It has a one for each row of the open page that has a value, and a zero for any other. */
    private final ValuesWriter levels =
            new RunLengthBitPackingHybridValuesWriter(1, 64, PAGE_BYTES, new HeapByteBufferAllocator());

    private ByteBuffer values = ByteBuffer.allocate(0);
    private int rowsOfThePage;
    private long rows;
    private long bytes;

    private record Page(int rows, int plainBytes, BytesInput compressed) {}

    ParquetColumn(PrimitiveType type) {
        this.type = type;
        this.statistics = Statistics.createStats(type);
    }

    /** The memory that the column takes. */
    long bytes() {
        return bytes + values.capacity();
    }

    void add(long row, byte[] utf8, int from, int to) throws IOException {
        roomAt(row, Integer.BYTES + to - from).putInt(to - from).put(utf8, from, to - from);
    }

    void add(long row, long number) throws IOException {
        roomAt(row, Long.BYTES).putLong(number);
        statistics.updateStats(number);
    }

    /** The call without a count of rows writes no index of pages, in which a page without statistics would look empty. */
    @SuppressWarnings("deprecation")
    void writeTo(ParquetFileWriter file, ColumnDescriptor column, long allRows) throws IOException {
        skipTo(allRows);
        endPage();
        file.startColumn(column, rows, CompressionCodecName.SNAPPY);
        // The library merges the statistics that it is given with each page, so those of the whole column do for all.
        Statistics<?> known = statistics.hasNonNullValue()
                ? Statistics.getBuilderForReading(type)
                        .withMin(statistics.getMinBytes())
                        .withMax(statistics.getMaxBytes())
                        .build()
                : Statistics.getBuilderForReading(type).build();
        for (Page page : pages) {
            file.writeDataPage(
                    page.rows, page.plainBytes, page.compressed, known, Encoding.RLE, Encoding.RLE, Encoding.PLAIN);
        }
        file.endColumn();
    }

    private ByteBuffer roomAt(long row, int more) throws IOException {
        if (values.position() + more > PAGE_BYTES && rowsOfThePage > 0) {
            endPage();
        }
        if (values.remaining() < more) {
            int needed = values.position() + more;
            values = ByteBuffer.allocate(Math.max(needed, Math.min(PAGE_BYTES, 2 * needed)))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(values.flip());
        }
        skipTo(row);
        addLevel(1);
        return values;
    }

    private void skipTo(long row) {
        while (rows < row) {
            addLevel(0);
        }
    }

    private void addLevel(int level) {
        levels.writeInteger(level);
        rowsOfThePage++;
        rows++;
    }

    @SuppressWarnings("deprecation") // Spark 3.5 has no other way to get the bytes.
    private void endPage() throws IOException {
        byte[] encoded = levels.getBytes().toByteArray();
        byte[] plain = ByteBuffer.allocate(encoded.length + values.position())
                .put(encoded)
                .put(values.flip())
                .array();
        Page page = new Page(rowsOfThePage, plain.length, BytesInput.from(Snappy.compress(plain)));
        pages.add(page);
        bytes += page.compressed.size();
        levels.reset();
        values.clear();
        rowsOfThePage = 0;
    }
}
