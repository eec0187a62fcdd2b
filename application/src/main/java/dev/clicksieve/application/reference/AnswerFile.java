package dev.clicksieve.application.reference;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.clicksieve.application.port.ExternalReader;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.SafeText;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One reading of another system, in the shape of a table file, so that the same code checks and loads both. A row's number stands for its line. One thread uses it. */
final class AnswerFile implements ReferenceFile, AutoCloseable {
    private final String name;
    private final transient ExternalReader.Answer answer;
    private final BitSet filledColumns = new BitSet();
    private String lastKey = "";
    private final List<String> firstKeys = new ArrayList<>();
    private boolean isRead;
    private long digest;

    AnswerFile(String name, ExternalReader.Answer answer) {
        this.name = name;
        this.answer = answer;
    }

    /** Whether any row that has been read has a value in this column. */
    boolean hasValueIn(String column) {
        return filledColumns.get(Case.indexOf(columns(), column));
    }

    List<String> columns() {
        return answer.columns();
    }

    /** The keys of the first few rows that have been read. */
    List<String> firstKeys() {
        return firstKeys;
    }

    /** It is known once the rows have been read, and does not depend on their order. */
    @Override
    public String digest() {
        return HexFormat.of().toHexDigits(digest + hashOf(columns())).substring(0, 12);
    }

    @Override
    public Stamp stamp() {
        return new Stamp("", Instant.EPOCH, 0);
    }

    @Override
    public boolean isBeingWritten() {
        return false;
    }

    @Override
    public TableFile table(Origin.File origin, String keyColumn, Set<String> neededColumns) {
        Stream.concat(Stream.of(keyColumn), neededColumns.stream())
                .filter(column -> Case.indexOf(columns(), column) < 0)
                .findFirst()
                .ifPresent(column -> {
                    throw new Refusal(name + " has no column " + SafeText.quoted(column) + "; it has "
                            + String.join(", ", columns()));
                });
        return new TableFile() {
            @Override
            public List<String> columns() {
                return answer.columns();
            }

            @Override
            public Stream<Entry> rows() {
                return entries(Case.indexOf(columns(), keyColumn));
            }
        };
    }

    @Override
    public Stream<Entry> lines(String encoding) {
        return entries(0);
    }

    @Override
    public Database maxMindDatabase(List<String> columns) {
        throw new IllegalStateException(name + " is no MaxMind database");
    }

    @Override
    public void close() {
        answer.rows().close();
    }

    @Override
    public String toString() {
        return name;
    }

    /** A table asks for the rows a second time only to find the first of two that have one key, and a query might then answer differently. */
    private Stream<Entry> entries(int keyColumn) {
        if (isRead) {
            throw new Refusal(name + ": key " + SafeText.quoted(lastKey) + " has different rows");
        }
        isRead = true;
        AtomicLong number = new AtomicLong();
        return answer.rows().map(row -> {
            List<String> values = row.stream().map(FieldValues::normalize).toList();
            digest += hashOf(values);
            lastKey = values.get(keyColumn);
            IntStream.range(0, values.size())
                    .filter(column -> !values.get(column).isEmpty())
                    .forEach(filledColumns::set);
            if (firstKeys.size() < Evidence.SAMPLES) {
                firstKeys.add(values.get(keyColumn));
            }
            return new Entry(values.get(keyColumn), values, number.incrementAndGet());
        });
    }

    private static long hashOf(List<String> values) {
        return Hashing.komihash5_0().hashToLong(values, (row, sink) -> row.forEach(sink::putString));
    }
}
