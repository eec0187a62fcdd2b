package dev.clicksieve.storage.scenarios;

import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.domain.reference.Origin;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A table's file in memory. Its lines have commas between their values, and the first value is the key. */
public record PriceSheet(List<String> columns, List<String> rowsAsText)
        implements ReferenceFile, ReferenceFile.TableFile {
    @Override
    public Stamp stamp() {
        return new Stamp(rowsAsText.toString(), RecountScenario.NOW.minusSeconds(60), 10);
    }

    @Override
    public boolean isBeingWritten() {
        return false;
    }

    @Override
    public TableFile table(Origin.File origin, String keyColumn, Set<String> neededColumns) {
        return this;
    }

    @Override
    public Stream<Entry> rows() {
        return rowsAsText.stream().map(line -> List.of(line.split(",", -1))).map(row -> new Entry(row.get(0), row, 2));
    }

    @Override
    public Stream<Entry> lines(String encoding) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Database maxMindDatabase(List<String> wanted) {
        throw new UnsupportedOperationException();
    }
}
