package dev.clicksieve.application.reference;

import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.ReferenceFile.Entry;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.table.PeriodIndex;
import dev.clicksieve.domain.table.Periods;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.SafeText;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A version of a table file with {@link Periods}. A row takes two look-ups to find, so no join can serve it. */
final class DatedTableVersion extends TableVersion {
    private final Table table;
    private final ZoneId zone;
    private final int startColumn;

    DatedTableVersion(
            Table table,
            ZoneId zone,
            NeededColumns needed,
            ReferenceFile file,
            Origin.File origin,
            ReferenceFile.Stamp stamp) {
        super(table.key(), needed, file, origin, stamp);
        this.table = table;
        this.zone = zone;
        this.startColumn = Case.indexOf(columns(), table.validFrom());
    }

    @Override
    public boolean isJoinable() {
        return false;
    }

    @Override
    Stream<Entry> read() {
        return super.read().map(row -> new Entry(Periods.keyOf(row.key(), startOf(row)), row.values(), row.line()));
    }

    @Override
    public Content build(Iterator<Entry> entries, Containers containers, Notices notices) {
        PeriodIndex index = new PeriodIndex(table, columns());
        Containers.MutableRows rows = containers.newRows(columns());
        long size = 0;
        while (entries.hasNext()) {
            Entry row = entries.next();
            size += add(row, rows) ? 1 : 0;
            index.add(row.key(), row.values());
        }
        index.indexRows().forEach(row -> rows.add(row.getKey(), row.getValue()));
        return new Content(rows, size, Optional.of(index.rowsInForce()));
    }

    @Override
    public List<String> sampleKeys() {
        return super.sampleKeys().stream().map(Periods::ownKeyIn).distinct().toList();
    }

    @Override
    String nameOfKey(String key) {
        return super.nameOfKey(Periods.ownKeyIn(key)) + ", " + Periods.since(Periods.startIn(key), zone) + ",";
    }

    @Override
    boolean isOfKey(int column) {
        return column == startColumn || super.isOfKey(column);
    }

    private long startOf(Entry row) {
        String cell = row.values().get(startColumn);
        return Periods.read(cell, zone)
                .getOrElseThrow(fault -> new Refusal(file + ":" + row.line() + ": " + table.validFrom() + " "
                        + SafeText.quoted(cell) + " " + fault));
    }
}
