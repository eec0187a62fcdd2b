package dev.clicksieve.launcher.print;

import dev.clicksieve.application.cycle.Outcome;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Status;
import dev.clicksieve.application.reference.Standing;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Shown;
import java.io.PrintWriter;

/** Prints a pipeline's status for people. */
public final class StatusPrinter {
    private StatusPrinter() {}

    public static void all(String name, Status status, PrintWriter out) {
        out.println(Shown.printable(name + ": " + status.state().label().replace('-', ' ')
                + (status.detail().isEmpty() ? "" : ", " + status.detail())));
        Grid facts = new Grid(column -> false)
                .add("last commit", status.lastCommit().map(status::ago).orElse("none"));
        status.pulse().ifPresent(pulse -> {
            facts.add("backlog", Shown.bytes(pulse.backlogBytes()));
            if (!pulse.crowdedBy().isEmpty()) {
                facts.add(
                        "batches",
                        "are kept small by " + pulse.crowdedBy() + ", to stay within " + Shown.number(Outcome.MAX_CELLS)
                                + " cells a commit");
            }
        });
        facts.print(out);
        out.println();
        ledger(status.ledger(), out);
        references(status, out);
        if (!status.notices().isEmpty()) {
            out.println();
            notices(status, out);
        }
    }

    public static void notices(Status status, PrintWriter out) {
        if (!status.notices().isEmpty()) {
            out.println("notices");
            status.notices().forEach(notice -> out.println("  " + Shown.printable(notice)));
        }
    }

    private static void ledger(Ledger ledger, PrintWriter out) {
        Grid grid = new Grid(column -> column == 1).add("read", Shown.number(ledger.read()));
        grid.add("  counted", Shown.number(ledger.counted())).add("  skipped", Shown.number(ledger.skipped()));
        ledger.blocked().forEach((rule, lines) -> grid.add("  blocked by " + rule, Shown.number(lines)));
        ledger.rejected().forEach((reason, lines) -> grid.add("  rejected as " + reason, Shown.number(lines)));
        ledger.observed().forEach((rule, lines) -> grid.add("observed by " + rule, Shown.number(lines)));
        ledger.expired().forEach((count, lines) -> grid.add("too old for " + count, Shown.number(lines)));
        ledger.unsummed().forEach((count, lines) -> grid.add("unsummed in " + count, Shown.number(lines)));
        grid.print(out);
    }

    public static void references(Status status, PrintWriter out) {
        Grid grid = new Grid(column -> column == 1);
        for (Standing standing : status.references()) {
            grid.add(
                    standing.kind() + " " + standing.name(),
                    Shown.number(standing.size()),
                    standing.kind().equals("list")
                            ? (standing.size() == 1 ? "entry" : "entries")
                            : (standing.size() == 1 ? "row" : "rows"),
                    "changed " + status.ago(standing.changed()),
                    standing.trouble().isEmpty() ? "" : "STALE: " + standing.trouble());
        }
        if (!status.references().isEmpty()) {
            out.println();
            grid.print(out);
        }
    }

    /** The top of every count, then the ledger. */
    public static void report(Pipeline pipeline, Results results, PrintWriter out) {
        for (Count count : pipeline.counts()) {
            out.println(count.name() + (count.isWindowed() ? " (top 10, all windows together)" : " (top 10)"));
            new RowPrinter(count, true)
                    .table(
                            visitor -> results.visitRows(
                                    count.name(), Selection.ALL.top(10).total(), visitor),
                            out);
            out.println();
        }
        ledger(results.status().ledger(), out);
    }
}
