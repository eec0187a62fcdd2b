package dev.clicksieve.launcher.command;

import dev.clicksieve.application.query.Closings;
import dev.clicksieve.application.query.CountAsStored;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.text.SelectionText;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.launcher.print.RowPrinter;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.launcher.settings.UsageErrors;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.jr.ob.JSON;

/** {@code show FILE COUNT}. */
@Command(name = "show", description = "Prints the rows of a count.", sortOptions = false)
public final class ShowCommand extends PipelineCommand {
    @Parameters(index = "1", paramLabel = "COUNT", description = "The count's name.")
    private String name = "";

    @Option(names = "--format", paramLabel = "table|csv|json", description = "Default: table.")
    private Shape shape = Shape.TABLE;

    @Option(names = "--top", paramLabel = "N", description = "Only the first N rows of each window.")
    private String top = "";

    @Option(names = "--per", paramLabel = "FIELD", description = "The top rows for each value of this field.")
    private String per = "";

    @Option(names = "--last", paramLabel = "SPAN", description = "Only the windows of the last 1h, 30m and so on.")
    private String last = "";

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "Only windows from this time on, by the count's own clocks.")
    private String from = "";

    @Option(names = "--to", paramLabel = "TIME", description = "Only windows before this time.")
    private String to = "";

    @Option(names = "--total", description = "Add the chosen windows up.")
    private boolean total;

    @Option(
            names = "--sort",
            paramLabel = "MEASURE",
            description = "The highest values of this measure first. Default: clicks.")
    private String sort = "";

    @Option(
            names = "--where",
            paramLabel = "FIELD=VALUE",
            description = "Only the rows with this value. It may be repeated.")
    private List<String> where = new ArrayList<>();

    @Option(
            names = "--search",
            paramLabel = "TEXT",
            description = "Only the rows with a value that holds this text, in any case.")
    private String search = "";

    @Option(
            names = "--by",
            paramLabel = "FIELD",
            description = "Add the rows up by this field alone. It may be repeated.")
    private List<String> by = new ArrayList<>();

    @Option(
            names = "--having",
            paramLabel = "TEST",
            description = "Only the rows whose numbers pass, as in 'ctr>0.2'. It may be repeated.")
    private List<String> having = new ArrayList<>();

    @Option(names = "--ascending", description = "The lowest values first.")
    private boolean ascending;

    @Override
    void run(PipelineFile file) {
        try (Results results = new Results(file.job(this::tell))) {
            CountAsStored stored = results.storedRules()
                    .count(knownCount(name, file.pipeline(), results))
                    .orElseThrow();
            Count count = stored.count();
            Selection selection = new SelectionText(
                            top, per, last, from, to, total, sort, where, by, having, ascending, search)
                    .toSelection(count, stored.zone(), Instant.now())
                    .getOrElseThrow(error -> new UsageErrors(error));
            AtomicBoolean hasPartialRows = new AtomicBoolean();
            RowPrinter.Rows rows = visitor -> results.visitRows(name, selection, row -> {
                hasPartialRows.compareAndSet(false, row.isPartial());
                return visitor.test(row);
            });
            Closings closings = results.statements(name).closingsOf(selection);
            RowPrinter printer =
                    new RowPrinter(selection.shown(count), total, by.isEmpty() ? closings : closings.withoutRows());
            switch (shape) {
                case TABLE -> printer.table(rows, out());
                case CSV -> printer.csv(rows, out());
                case JSON -> printer.json(rows, out());
            }
            out().flush();
            selection
                    .widerRangeOfTotal(count, stored.zone())
                    .ifPresent(whole -> tell("The total is of the whole windows that --last touches: " + whole));
            closings.sentence().ifPresent(this::tell);
            stored.changes().forEach(change -> tell(change + "; these rows are as they were stored"));
            if (hasPartialRows.get()) {
                tell("Some rows are partial, as count " + name
                        + " or one of its measures has missed lines; recount --count " + name
                        + " fills them in, if the source holds those lines.");
            }
        }
    }
}
