package dev.clicksieve.application.reference;

import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.ReferenceFile.Entry;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.table.Lookup;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Case;
import java.time.ZoneId;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A version of a table file. Its entries have plain numbers, and keys in lower case if the table ignores case. */
public sealed class TableVersion extends FileVersion permits DatedTableVersion, RangeTableVersion {
    private final ReferenceFile.TableFile table;
    private final NeededColumns needed;
    private final int keyIndex;

    /** Reads the header, and refuses one that lacks the key column or a needed column. */
    TableVersion(
            String keyColumn, NeededColumns needed, ReferenceFile file, Origin.File origin, ReferenceFile.Stamp stamp) {
        super(file, stamp);
        this.table = file.table(origin, keyColumn, needed.names());
        this.needed = needed;
        this.keyIndex = Case.indexOf(table.columns(), keyColumn);
    }

    /** Reads the header of a table's file, as the kind of table that it is. */
    public static TableVersion of(
            Table table,
            ZoneId zone,
            NeededColumns needed,
            ReferenceFile file,
            Origin.File origin,
            ReferenceFile.Stamp stamp) {
        if (table.isDated()) {
            return new DatedTableVersion(table, zone, needed, file, origin, stamp);
        }
        return table.matchesAddresses()
                ? new RangeTableVersion(table, needed, file, origin, stamp)
                : new TableVersion(table.key(), needed, file, origin, stamp);
    }

    public List<String> columns() {
        return table.columns();
    }

    @Override
    public boolean isJoinable() {
        return true;
    }

    @Override
    Stream<Entry> read() {
        return table.rows()
                .map(needed.rowReader(columns(), file))
                .map(row -> needed.ignoresCase() ? new Entry(Case.fold(row.key()), row.values(), row.line()) : row);
    }

    @Override
    Optional<Copy> copy() {
        try (Stream<Entry> rows = table.rows()) {
            return Copy.of("", columns(), Copy.MOST_BYTES, rows.map(Entry::values)::forEach);
        }
    }

    @Override
    public Content build(Iterator<Entry> entries, Containers containers, Notices notices) {
        Containers.MutableRows rows = containers.newRows(columns());
        long size = 0;
        while (entries.hasNext()) {
            size += add(entries.next(), rows) ? 1 : 0;
        }
        return new Content(rows, size);
    }

    /** Returns whether the key is new, and refuses a row that differs from the one that its key has. */
    boolean add(Entry entry, Containers.MutableRows rows) {
        boolean isNew = rows.add(entry.key(), entry.values());
        if (!isNew && !isSameRow(rows.row(entry.key()).orElseThrow(), entry.values())) {
            // The table does not keep line numbers, so the file is searched for the earlier row.
            requireSameRow(search(Set.of(entry.key())).get(0), entry);
        }
        return isNew;
    }

    @Override
    boolean isSameRow(List<String> one, List<String> other) {
        return IntStream.range(0, one.size())
                .allMatch(column -> isOfKey(column) || one.get(column).equals(other.get(column)));
    }

    /** Two rows of one key may differ in how they write that key. */
    boolean isOfKey(int column) {
        return column == keyIndex;
    }

    @Override
    public Reference backedBy(Function<Set<String>, List<Entry>> entriesOf) {
        return Lookup.of(
                columns(),
                () -> keys -> entriesOf.apply(keys).stream()
                        .collect(Collectors.toMap(Entry::key, Entry::values, (first, again) -> first)));
    }

    @Override
    public void requireNotEmpty() {
        try (Stream<Entry> rows = entries()) {
            if (rows.findAny().isEmpty()) {
                throw new Refusal(
                        file
                                + " has only its header, but the table had rows before; restore it, or give it at least one row");
            }
        }
    }
}
