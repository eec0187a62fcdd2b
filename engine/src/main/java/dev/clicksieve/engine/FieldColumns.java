package dev.clicksieve.engine;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.domain.table.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Gives each step the columns that it reads. When a table's field is first asked for, the steps that look it up are
 * added at that point, so that only the lines that are still in play are looked up.
 */
final class FieldColumns implements AutoCloseable {
    private final Rules rules;
    private final Block block;
    private final Consumer<Runnable> addStep;
    private final Map<String, TableStep> lookups = new HashMap<>();
    private final Map<Request, Column> lookedUp = new HashMap<>();

    private record Request(String field, boolean showsUnknown) {}

    FieldColumns(Rules rules, Block block, Consumer<Runnable> addStep) {
        this.rules = rules;
        this.block = block;
        this.addStep = addStep;
    }

    /** The column of {@link Fields#get}. */
    Column forRule(String field) {
        return columnOf(new Request(field, false));
    }

    /** The column of {@link Fields#shown}. */
    Column forCount(String field) {
        return columnOf(new Request(field, true));
    }

    /**
     * Looks a table up for the clicks that are counted. If their fates are wanted, each click gets all of its columns.
     */
    void enrich(Table table) {
        var unused = lookupOf(table);
        if (block.hasFateListener()) {
            Table.columnsOf(rules.contentOf(table)).stream()
                    .map(table::fieldOf)
                    .forEach(field -> block.ledger().showEnriched(field, forCount(field)));
        }
    }

    @Override
    public void close() {
        lookups.values().forEach(TableStep::close);
    }

    private Column columnOf(Request request) {
        Optional<Table> table = rules.pipeline().tableOf(request.field());
        if (table.isPresent() && !lookedUp.containsKey(request)) {
            Column target = new Column();
            addStep.accept(lookupOf(table.get())
                    .filling(target, table.get().columnOf(request.field()).orElseThrow(), request.showsUnknown()));
            lookedUp.put(request, target);
        }
        return table.isPresent() ? requireNonNull(lookedUp.get(request)) : block.column(request.field());
    }

    private TableStep lookupOf(Table table) {
        TableStep lookup = lookups.get(table.name());
        if (lookup == null) {
            lookup = new TableStep(block, forRule(table.field()), rules.contentOf(table));
            lookups.put(table.name(), lookup);
            addStep.accept(lookup);
        }
        return lookup;
    }
}
