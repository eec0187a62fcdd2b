package dev.clicksieve.domain.table;

import dev.clicksieve.domain.click.Clicks;
import dev.clicksieve.domain.click.Column;
import dev.clicksieve.domain.click.Stage;
import dev.clicksieve.domain.format.Lines;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.text.BulkFinder;
import dev.clicksieve.domain.text.Case;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fills in one table's fields. A {@link Lookup} is asked once for each block, for its distinct keys. */
final class Enriching implements Stage {
    private record Target(int column, Column field) {}

    private final Clicks clicks;
    private final Column key;
    private final Reference content;
    private final List<Target> targets = new ArrayList<>();
    private final BulkFinder finder = new BulkFinder(Lines.CAPACITY);
    private Lookup.@Nullable Session session;

    Enriching(Table table, Clicks clicks, Reference content, Set<String> usedColumns) {
        this.clicks = clicks;
        this.key = clicks.column(table.field());
        this.content = content;
        List<String> columns = Table.columnsOf(content);
        for (String used : usedColumns) {
            targets.add(new Target(Case.indexOf(columns, used), clicks.column(table.name() + "." + used)));
        }
        for (int column = 0; column < columns.size() && clicks.isWatched(); column++) {
            targets.add(new Target(column, clicks.enrichedColumn(table.name() + "." + columns.get(column))));
        }
    }

    @Override
    public void run() {
        if (clicks.size() == 0) {
            return;
        }
        Rows rows = content instanceof Lookup lookup ? ask(lookup) : (Rows) content;
        rows.find(clicks, key, finder);
        for (Target target : targets) {
            rows.fill(clicks, finder, target.column(), target.field());
        }
    }

    private Rows ask(Lookup lookup) {
        if (session == null) {
            session = lookup.open();
        }
        Set<String> keys = new HashSet<>();
        for (int nth = 0; nth < clicks.size(); nth++) {
            keys.add(key.string(clicks.row(nth)));
        }
        Rows rows = new Rows(lookup.columns());
        session.rowsOf(keys).forEach(rows::add);
        return rows;
    }

    @Override
    public void close() {
        if (session != null) {
            session.close();
        }
    }
}
