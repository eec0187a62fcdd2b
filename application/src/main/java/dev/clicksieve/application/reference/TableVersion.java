package dev.clicksieve.application.reference;

import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.ReferenceFile.Entry;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.table.Lookup;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A version of a table file. */
public final class TableVersion extends FileVersion {
    private final ReferenceFile.TableFile table;
    private final NeededColumns needed;

    /** Reads the header, and refuses one that lacks the key column or a needed column. */
    public TableVersion(
            String keyColumn, NeededColumns needed, ReferenceFile file, Origin.File origin, ReferenceFile.Stamp stamp) {
        super(file, stamp);
        this.table = file.table(origin, keyColumn, needed.names());
        this.needed = needed;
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
        List<String> columns = columns();
        return table.rows().map(row -> needed.requireNumbers(columns, row, file));
    }

    @Override
    public Content build(Iterator<Entry> entries, Containers containers, Notices notices) {
        Containers.MutableRows rows = containers.newRows(columns());
        long size = 0;
        while (entries.hasNext()) {
            Entry entry = entries.next();
            if (rows.add(entry.key(), entry.values())) {
                size++;
            } else if (!rows.row(entry.key()).equals(Optional.of(entry.values()))) {
                // The table does not keep line numbers, so the file is searched for the earlier row.
                requireSameRow(search(Set.of(entry.key())).get(0), entry);
            }
        }
        return new Content(rows, size);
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
