package dev.clicksieve.launcher.print;

import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.join.JoinStatus;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.query.RecountRecord;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Status;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Durations;
import java.io.PrintWriter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Prints a pipeline's status for people. */
public final class StatusPrinter {
    private static final int RECOUNTS_SHOWN = 5;

    private StatusPrinter() {}

    public static void all(String name, Status status, PrintWriter out) {
        out.println(SafeText.printable(name + ": " + status.state().label().replace('-', ' ')
                + (status.detail().isEmpty() ? "" : ", " + status.detail())));
        TextTable facts = new TextTable(column -> false)
                .add("last commit", status.lastCommit().map(status::ago).orElse("none"));
        status.heartbeat().map(Heartbeat::throughput).ifPresent(throughput -> {
            facts.add("backlog", backlog(throughput.backlogBytes()));
            status.namedSources()
                    .forEach(source ->
                            facts.add("  source " + source.name(), backlog(source.backlogBytes()), source.trouble()));
            if (!throughput.batchLimitedBy().isEmpty() && throughput.backlogBytes() > 0) {
                facts.add(
                        "batches",
                        "are kept small by " + throughput.batchLimitedBy() + ", to stay within "
                                + SafeText.number(CommitSize.MAX_CELLS)
                                + " cells a commit; this only slows catching up");
            }
        });
        facts.print(out);
        out.println();
        ledger(status, out);
        references(status, out);
        unusedCounts(status, out);
        recounts(status.recounts(), out);
        List<String> notices = noticesBeside(status.detail(), status);
        if (!notices.isEmpty()) {
            out.println();
            notices(notices, out);
        }
    }

    /** The notices that add something to a sentence which the reader gets anyway. */
    public static List<String> noticesBeside(String sentence, Status status) {
        return status.notices().stream()
                .filter(notice -> !sentence.contains(notice.replaceFirst("^the run stopped: ", "")))
                .toList();
    }

    public static void notices(List<String> notices, PrintWriter out) {
        if (!notices.isEmpty()) {
            out.println("notices");
            notices.forEach(notice -> out.println("  " + SafeText.printable(notice)));
        }
    }

    private static void unusedCounts(Status status, PrintWriter out) {
        if (!status.unusedCounts().isEmpty()) {
            out.println();
        }
        status.unusedCounts()
                .forEach((name, rows) -> out.println(SafeText.printable("count " + name
                        + " is no longer in the pipeline file, and has " + SafeText.number(rows)
                        + (rows == 1 ? " row" : " rows") + " in the store; reset --count " + name + " deletes it")));
    }

    private static void recounts(List<RecountRecord> all, PrintWriter out) {
        for (RecountRecord recount : all.subList(Math.max(0, all.size() - RECOUNTS_SHOWN), all.size())) {
            out.println();
            out.println("recount at " + recount.at().truncatedTo(ChronoUnit.SECONDS)
                    + RestatementPrinter.range(recount.from(), recount.to())
                    + recount.flags().stream().map(" "::concat).collect(Collectors.joining()) + ", changed rows: "
                    + SafeText.number(recount.changedRows()));
            TextTable table = new TextTable(column -> false);
            recount.totals()
                    .forEach(count ->
                            table.add("  count " + count.count(), changesBetween(count.before(), count.after())));
            recount.lists().forEach((name, version) -> table.add("  list " + name, inWords(version)));
            recount.tables().forEach((name, version) -> table.add("  table " + name, inWords(version)));
            table.print(out);
        }
    }

    static String inWords(String version) {
        return version.isEmpty() ? "" : "version " + version;
    }

    /** Gives words such as {@code clicks 12 -> 10, spend 4.80 -> 4.00}. Ratios follow from those, and are left out. */
    private static String changesBetween(Map<?, ?> before, Map<?, ?> after) {
        return after.entrySet().stream()
                .filter(column -> !(column.getValue() instanceof Double) && column.getValue() != null)
                .map(column -> column.getValue() instanceof Map<?, ?> measures
                                && before.get(column.getKey()) instanceof Map<?, ?> earlier
                        ? changesBetween(earlier, measures)
                        : (column.getKey().equals(Count.CLICKS) && after.containsKey("measures")
                                        ? Row.LINES
                                        : column.getKey())
                                + " " + before.get(column.getKey()) + " -> " + column.getValue())
                .collect(Collectors.joining(", "));
    }

    private static void ledger(Status status, PrintWriter out) {
        Ledger ledger = status.ledger();
        TextTable table = new TextTable(column -> column == 1).add("read", SafeText.number(ledger.read()));
        table.add("  counted", SafeText.number(ledger.counted())).add("  skipped", SafeText.number(ledger.skipped()));
        status.skippedByField().forEach((field, lines) -> table.add("    by only " + field, SafeText.number(lines)));
        ledger.blocked().forEach((rule, lines) -> table.add("  blocked by " + rule, SafeText.number(lines)));
        ledger.rejected().forEach((reason, lines) -> table.add("  rejected as " + reason, SafeText.number(lines)));
        if (ledger.waiting() > 0 || !status.joins().isEmpty()) {
            table.add("  waiting", SafeText.number(ledger.waiting()));
        }
        ledger.observed().forEach((rule, lines) -> table.add("observed by " + rule, SafeText.number(lines)));
        ledger.expired().forEach((count, lines) -> table.add("too old for " + count, SafeText.number(lines)));
        ledger.unsummed().forEach((count, lines) -> table.add("unsummed in " + count, SafeText.number(lines)));
        table.print(out);
        joins(status, out);
    }

    private static void joins(Status status, PrintWriter out) {
        TextTable table = new TextTable(column -> column > 0 && column < 4)
                .add("", "matched", "unmatched", "waiting", "oldest wait");
        for (JoinStatus join : status.joins()) {
            table.add(
                    "join " + join.name(),
                    SafeText.number(join.outcomes().matched()),
                    SafeText.number(join.outcomes().unmatched()),
                    SafeText.number(join.waits().lines()),
                    join.waits().lines() == 0
                            ? ""
                            : Durations.roughly(join.waits().oldestAt(status.now())));
        }
        if (!status.joins().isEmpty()) {
            out.println();
            table.print(out);
        }
    }

    public static void references(Status status, PrintWriter out) {
        TextTable table = new TextTable(column -> column == 1);
        for (LoadStatus loadStatus : status.references()) {
            table.add(
                    loadStatus.kind() + " " + loadStatus.name(),
                    SafeText.number(loadStatus.size()),
                    loadStatus.kind().equals("list")
                            ? (loadStatus.size() == 1 ? "entry" : "entries")
                            : (loadStatus.size() == 1 ? "row" : "rows"),
                    "changed " + status.ago(loadStatus.changed()),
                    loadStatus.trouble().isEmpty() ? "" : "STALE: " + loadStatus.trouble());
        }
        if (!status.references().isEmpty()) {
            out.println();
            table.print(out);
        }
    }

    /** Prints the top rows of every count, and then the ledger. */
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
        ledger(results.status(), out);
    }

    static String backlog(long bytes) {
        return bytes == Source.Plan.UNKNOWN_BACKLOG ? "not known yet" : SafeText.bytes(bytes);
    }
}
