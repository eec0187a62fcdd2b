package dev.clicksieve.launcher.command;

import dev.clicksieve.adapters.file.output.RestatedOutput;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.recount.Recount;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.recount.Refill;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.time.TimeReader;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.launcher.print.Progress;
import dev.clicksieve.launcher.print.RestatementPrinter;
import dev.clicksieve.launcher.run.Recounter;
import dev.clicksieve.launcher.run.Signals;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.launcher.settings.UsageErrors;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code recount FILE}. */
@Command(
        name = "recount",
        description = "Judges the lines already read again, and replaces the chosen windows.",
        sortOptions = false)
public final class RecountCommand extends PipelineCommand {
    @Option(names = "--count", paramLabel = "NAME", description = "Only this count. It may be repeated.")
    private List<String> counts = new ArrayList<>();

    @Option(
            names = "--from",
            paramLabel = "TIME",
            description = "Only windows from this time on, by each count's own clocks.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "TIME", description = "Only windows before this time.")
    private @Nullable String to;

    @Option(names = "--dry-run", description = "Print the rows that would change, and change nothing.")
    private boolean dryRun;

    @Option(
            names = "--reorder",
            description = "Judge as if every line had been there from the start, and not in the order of the runs.")
    private boolean reorder;

    @Option(
            names = "--no-refill",
            description = "Leave blocked what a budget had blocked, so that what comes off a bill is credited.")
    private boolean noRefill;

    @Option(names = "--refill", description = "Let the budgets judge afresh where an earlier recount did not.")
    private boolean refill;

    @Mixin
    private Confirmation confirmation = new Confirmation();

    @Option(
            names = "--accept",
            paramLabel = "TABLE",
            description = "Use this table although it has changed since. It may be repeated.")
    private List<String> accepted = new ArrayList<>();

    @Option(names = "--output", paramLabel = "DIR", description = "Write the restated lines to this new folder.")
    private @Nullable String output;

    @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
    private Style style = Style.TEXT;

    @Option(names = "--verbose", description = "Show the logs of Spark and the other libraries.")
    private boolean verbose;

    private final CompletableFuture<Boolean> stopAsked = new CompletableFuture<>();

    @Override
    void run(PipelineFile file) {
        RecountScope scope = scopeOf(file.pipeline());
        accepted.forEach(name -> named("table", name, file.pipeline().tables(), Table::name));
        Optional<RestatedOutput> folder = Optional.ofNullable(output)
                .map(name -> file.filesHere().restatedOutput(name, file.output().format(), scope.timesOfRange()))
                .filter(unused -> !dryRun);
        if (!dryRun && !confirmation.isPossible()) {
            tell("There is no terminal to ask on, so without --yes this recount will only print its rows.");
        }
        Signals.onStop(() -> stopAsked.complete(true));
        Recount.Options options = new Recount.Options(Set.copyOf(accepted), dryRun, reorder);
        new Recounter(file, new Progress(out(), err()), scope, options, folder)
                .run(verbose, stopAsked, result -> approves(file, scope, result));
        tell(
                dryRun
                        ? "This was a dry run, so nothing was replaced" + (output == null ? "." : " or written.")
                        : "Replaced " + describe(scope) + ".");
    }

    private RecountScope scopeOf(Pipeline pipeline) {
        counts.forEach(name -> named("count", name, pipeline.counts(), Count::name));
        TimeSpan range = new TimeSpan(
                from == null ? Long.MIN_VALUE : secondOf("--from", from, pipeline),
                to == null ? Long.MAX_VALUE : secondOf("--to", to, pipeline));
        if (range.isEmpty()) {
            throw new UsageErrors("--from must be before --to");
        } else if (refill && noRefill) {
            throw new UsageErrors("--refill does not go with --no-refill");
        }
        Refill budgets = noRefill ? Refill.NEVER : refill ? Refill.ALWAYS : Refill.AS_BEFORE;
        RecountScope scope = new RecountScope(pipeline, Set.copyOf(counts), range, budgets, Instant.now());
        scope.fit().rangeError().ifPresent(error -> {
            throw new UsageErrors(error);
        });
        return scope;
    }

    private static long secondOf(String option, String text, Pipeline pipeline) {
        return TimeReader.ofAnySpelling(pipeline.zone())
                .read(text)
                .filter(time -> time.equals(time.truncatedTo(ChronoUnit.SECONDS)))
                .orElseThrow(() -> new UsageErrors(
                        option + " takes a time in whole seconds, such as 2024-01-31 or 2024-01-31T15:00"))
                .getEpochSecond();
    }

    private boolean approves(PipelineFile file, RecountScope scope, Recount.Result result) {
        RestatementPrinter printer = new RestatementPrinter(scope, result);
        if (style == Style.JSON) {
            printer.json(out());
        } else {
            printer.text(out());
        }
        out().flush();
        result.cautions().forEach(this::tell);
        if (!result.isOfOneMoment()) {
            tell(
                    "The running job went on while the rows were being compared, so the rows before may include a few newer lines.");
        }
        if (!dryRun
                && !confirmation.isGiven("replace " + describe(scope) + " (in " + file.store() + ")", "", stopAsked)) {
            throw new Refusal("nothing was replaced");
        }
        return !dryRun;
    }

    private static String describe(RecountScope scope) {
        return scope.isWhole()
                ? "the counts, ledger, " + (scope.pipeline().joins().isEmpty() ? "" : "joins, ") + "limits and bans of "
                        + scope.pipeline().name()
                : scope.counts().stream().map(count -> "count " + count.name()).collect(Collectors.joining(" and "))
                        + RestatementPrinter.range(
                                scope.fit().fromText(), scope.fit().toText())
                        + (scope.takesEveryCount() && !scope.pipeline().limits().isEmpty()
                                ? ", with the limits and bans of that time"
                                : "");
    }
}
