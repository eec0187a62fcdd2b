package dev.clicksieve.launcher.print;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Statement;
import dev.clicksieve.application.query.StatementLine;
import dev.clicksieve.application.text.RowText;
import dev.clicksieve.application.text.StatementText;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.text.SafeText;
import java.io.PrintWriter;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Prints statements for people. */
public final class StatementPrinter {
    private StatementPrinter() {}

    /** All but the lines. */
    public static void basis(Statement statement, boolean isMade, PrintWriter out) {
        out.println(SafeText.printable((isMade ? "statement " : "draft of statement ") + statement.number() + " of "
                + statement.count().name()
                + RestatementPrinter.range(statement.from().orElse(""), statement.to())));
        Statement.Basis basis = statement.basis();
        TextTable facts = new TextTable(column -> false);
        if (isMade) {
            facts.add("closed at", statement.closedAt().toString());
        }
        facts.add("rows", SafeText.number(statement.rows()));
        facts.add("corrections", SafeText.number(statement.corrections()));
        basis.lists().forEach((name, version) -> facts.add("list " + name, StatusPrinter.inWords(version)));
        basis.tables().forEach((name, version) -> facts.add("table " + name, StatusPrinter.inWords(version)));
        long rejected =
                basis.rejected().values().stream().mapToLong(Long::longValue).sum();
        facts.add("rejected lines", SafeText.number(rejected));
        basis.rejected().forEach((reason, lines) -> facts.add("  " + reason, SafeText.number(lines)));
        facts.add("unsummed lines", SafeText.number(basis.unsummed()));
        statement
                .partial()
                .forEach(windows -> facts.add("partial", statement.windowing().optionsFor(windows)));
        basis.notices().forEach(notice -> facts.add("notice", notice));
        facts.print(out);
    }

    public static void table(StatementText text, PrintWriter out) {
        Count count = text.count();
        boolean isTotal = text.selection().isTotal();
        int keyColumns = new RowText(count, isTotal).keyColumns();
        List<String> header = new RowPrinter(count, isTotal).headerForPeople();
        TextTable table = new TextTable(column -> column >= keyColumns && column < header.size()).add(header);
        Function<Row, List<String>> numbers = StatementText.numberValues(count, RowPrinter::forPeople);
        Function<StatementLine, List<String>> format = line -> {
            List<String> cells = RowText.keyValues(line.row(), value -> value);
            cells.addAll(numbers.apply(line.row()));
            line.corrects().ifPresent(number -> cells.add("(corrects statement " + number + ")"));
            cells.addAll(line.row().isPartial() ? List.of("(partial)") : List.of());
            return cells;
        };
        text.lines().visit(text.selection(), format, cells -> {
            if (table.add(cells).isFull()) {
                table.print(out);
            }
        });
        table.print(out);
    }

    /** The header and one row for each statement. */
    public static List<List<String>> list(List<Statement> statements) {
        return Stream.concat(
                        Stream.of(List.of("statement", "from", "to", "closed_at", "rows", "corrections")),
                        statements.stream()
                                .map(statement -> List.of(
                                        String.valueOf(statement.number()),
                                        statement.from().orElse(""),
                                        statement.to(),
                                        statement.closedAt().toString(),
                                        String.valueOf(statement.rows()),
                                        String.valueOf(statement.corrections()))))
                .toList();
    }
}
