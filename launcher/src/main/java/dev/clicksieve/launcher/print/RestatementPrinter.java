package dev.clicksieve.launcher.print;

import dev.clicksieve.application.query.RecountRecord;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.RowChange;
import dev.clicksieve.application.recount.Recount;
import dev.clicksieve.application.text.RowText;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import java.io.PrintWriter;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints the rows that a recount changes, before and after. */
public record RestatementPrinter(RecountScope scope, Recount.Result result) {

    /** The words for a range, with a space before them. Empty text stands for no bound. */
    public static String range(String from, String to) {
        return from.isEmpty() && to.isEmpty()
                ? " for all time"
                : (from.isEmpty() ? "" : " from " + from) + (to.isEmpty() ? "" : " to " + to);
    }

    public void json(PrintWriter out) {
        AtomicBoolean hasBegun = new AtomicBoolean();
        out.print("{\"changes\":[");
        result.rows()
                .forEachChange(
                        change -> out.print((hasBegun.getAndSet(true) ? "," : "") + JsonPrinter.text(change.json())));
        out.print("],\"totals\":"
                + JsonPrinter.text(result.rows().totals().stream()
                        .map(RecountRecord.Totals::of)
                        .toList()));
        if (scope.isWhole()) {
            Object ledgers = Json.object("before", result.ledgerBefore(), "after", result.ledgerAfter());
            out.print(",\"ledger\":" + JsonPrinter.text(ledgers));
        }
        out.println("}");
    }

    /** Prints a table for each count, in which each changed row has two lines, and then the totals. */
    public void text(PrintWriter out) {
        Deque<CountTable> tables = result.rows().totals().stream()
                .map(total ->
                        new CountTable(scope.pipeline().count(total.count()).orElseThrow(), total, out))
                .collect(Collectors.toCollection(ArrayDeque::new));
        result.rows().forEachChange(change -> {
            while (!tables.element().count.name().equals(change.count())) {
                tables.remove().finish();
            }
            tables.element().add(change);
        });
        tables.forEach(CountTable::finish);
        if (scope.isWhole()) {
            out.println("ledger before: " + Progress.summary(result.ledgerBefore()));
            out.println("ledger after:  " + Progress.summary(result.ledgerAfter()));
        }
        long changed = result.rows().changedRows();
        out.println(changed == 1 ? "1 row changes." : SafeText.number(changed) + " rows change.");
    }

    private static final class CountTable {
        final Count count;
        private final RowChange total;
        private final PrintWriter out;
        private final TextTable table;
        private final int keyColumns;
        private boolean hasTitle;

        CountTable(Count count, RowChange total, PrintWriter out) {
            this.count = count;
            this.total = total;
            this.out = out;
            // The first column holds the word "total", so there is one even if the count has no key.
            int ownKeyColumns = count.by().size() + (count.isWindowed() ? 1 : 0);
            this.keyColumns = Math.max(1, ownKeyColumns);
            List<String> header = new RowPrinter(count, false).headerForPeople();
            this.table = new TextTable(column -> column > keyColumns);
            addLine(header.subList(0, ownKeyColumns), "", header.subList(ownKeyColumns, header.size()));
        }

        void add(RowChange change) {
            addLines(
                    RowText.keyValues(change.after().or(change::before).orElseThrow(), UnaryOperator.identity()),
                    change);
            if (table.isFull()) {
                print();
            }
        }

        void finish() {
            addLines(List.of("total"), total);
            print();
            out.println();
        }

        private void addLines(List<String> key, RowChange change) {
            addLine(key, "before", numbersOf(change.before()));
            addLine(List.of(), "after", numbersOf(change.after()));
        }

        private static List<String> numbersOf(Optional<Row> row) {
            return row.map(RowPrinter::numbersForPeople).orElse(List.of("-"));
        }

        private void addLine(List<String> key, String side, List<String> numbers) {
            table.add(Stream.of(key, Collections.nCopies(keyColumns - key.size(), ""), List.of(side), numbers)
                    .flatMap(List::stream)
                    .toList());
        }

        private void print() {
            if (!hasTitle) {
                out.println(count.name());
                hasTitle = true;
            }
            table.print(out);
        }
    }
}
