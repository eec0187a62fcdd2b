package dev.clicksieve.launcher.command;

import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Statement;
import dev.clicksieve.application.query.StatementStore;
import dev.clicksieve.application.query.Statements;
import dev.clicksieve.application.text.SelectionText;
import dev.clicksieve.application.text.StatementText;
import dev.clicksieve.launcher.print.JsonPrinter;
import dev.clicksieve.launcher.print.StatementPrinter;
import dev.clicksieve.launcher.print.TextTable;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.launcher.settings.UsageErrors;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code statement FILE COUNT [N]}. */
@Command(name = "statement", description = "Prints what a close has billed. It never changes.", sortOptions = false)
public final class StatementCommand extends PipelineCommand {
    @Parameters(index = "1", paramLabel = "COUNT", description = "The count's name.")
    private String name = "";

    @Parameters(index = "2", arity = "0..1", paramLabel = "N", description = "Its number. Default: the latest.")
    private @Nullable Integer number;

    @Option(names = "--list", description = "List the count's statements.")
    private boolean list;

    @Option(
            names = "--where",
            paramLabel = "FIELD=VALUE",
            description = "Only the rows with this value. It may be repeated.")
    private List<String> where = new ArrayList<>();

    @Option(names = "--total", description = "Add the windows up, and the corrections of each earlier statement.")
    private boolean total;

    @Option(names = "--format", paramLabel = "table|csv|json", description = "Default: table.")
    private Shape shape = Shape.TABLE;

    @Override
    void run(PipelineFile file) {
        if (list && (number != null || total || !where.isEmpty())) {
            throw new UsageErrors("--list does not go with a number, --where or --total");
        }
        try (Results results = new Results(file.job(this::tell))) {
            Statements statements = results.statements(name);
            List<Statement> all = statements.list();
            if (all.isEmpty()) {
                var unused = knownCount(name, file.pipeline(), results);
            }
            if (list) {
                printList(all);
                return;
            }
            StatementStore.Lines lines = statements.linesOf(number == null ? all.size() : number);
            Statement statement = lines.statement();
            Selection selection = new SelectionText("", "", "", "", "", total, "", where)
                    .toSelection(statement.count(), statement.zone(), statement.closedAt())
                    .getOrElseThrow(error -> new UsageErrors(error));
            print(new StatementText(lines, selection), true, shape, out());
        }
    }

    static void print(StatementText text, boolean isMade, Shape shape, PrintWriter out) {
        switch (shape) {
            case TABLE -> {
                StatementPrinter.basis(text.lines().statement(), isMade, out);
                out.println();
                StatementPrinter.table(text, out);
            }
            case CSV -> text.csv(out);
            case JSON -> text.json(out);
        }
        out.flush();
    }

    private void printList(List<Statement> all) {
        switch (shape) {
            case TABLE -> {
                TextTable table = new TextTable(column -> column == 0 || column > 3);
                StatementPrinter.list(all).forEach(table::add);
                table.print(out());
            }
            case CSV -> StatementPrinter.list(all).forEach(cells -> out().println(String.join(",", cells)));
            case JSON ->
                JsonPrinter.print(all.stream().map(StatementText::entryOf).toList(), out());
        }
    }
}
