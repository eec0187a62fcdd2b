package dev.clicksieve.launcher.command;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.query.CountAsStored;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Statement;
import dev.clicksieve.application.query.StatementStore;
import dev.clicksieve.application.query.Statements;
import dev.clicksieve.application.source.Sources;
import dev.clicksieve.application.text.StatementText;
import dev.clicksieve.domain.time.TimeReader;
import dev.clicksieve.launcher.print.StatementPrinter;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.launcher.settings.UsageErrors;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code close FILE COUNT --to T}. */
@Command(
        name = "close",
        description = "Makes a count's next statement, with the corrections of the earlier ones.",
        sortOptions = false)
public final class CloseCommand extends PipelineCommand {
    @Parameters(index = "1", paramLabel = "COUNT", description = "The count's name.")
    private String name = "";

    @Option(
            names = "--to",
            paramLabel = "TIME",
            description = "Close the windows before this time, by the count's own clocks.")
    private String to = "";

    @Option(
            names = "--dry-run",
            description = "Print it, and make nothing. Without --to, print the pending corrections.")
    private boolean dryRun;

    @Mixin
    private Confirmation confirmation = new Confirmation();

    @Option(names = "--accept-partial", description = "Bill windows that are partial or have expired, and mark them.")
    private boolean acceptPartial;

    @Option(names = "--format", paramLabel = "table|csv|json", description = "Default: table.")
    private Shape shape = Shape.TABLE;

    @Override
    void run(PipelineFile file) {
        try (Results results = new Results(file.job(this::tell))) {
            Statements statements = results.statements(knownCount(name, file.pipeline(), results))
                    .lookingInto(end -> new Sources(file.job(sentence -> {}), file.sources()).unreadBefore(end));
            Instant end = endOf(results.storedRules().count(name).orElseThrow(), statements.list());
            statements.rangeError(end).ifPresent(error -> {
                throw new UsageErrors(error);
            });
            if (!to.isEmpty()) {
                statements.obstacleTo(end).ifPresent(this::object);
            }
            try (StatementStore.Draft draft = statements.draft(end)) {
                statements.objectionTo(draft.statement(), acceptPartial).ifPresent(this::object);
                if (!dryRun) {
                    confirm(draft.statement(), file);
                    draft.commit();
                }
                StatementCommand.print(new StatementText(draft, Selection.ALL), !dryRun, shape, out());
                tell(
                        dryRun
                                ? "This was a dry run, so no statement was made."
                                : "Made statement " + draft.statement().number() + " of count " + name + ".");
            }
        }
    }

    private Instant endOf(CountAsStored stored, List<Statement> earlier) {
        if (!to.isEmpty()) {
            ZoneId zone = stored.windowing().windows().zone();
            return TimeReader.ofAnySpelling(zone)
                    .read(to)
                    .orElseThrow(() -> new UsageErrors("--to takes a time such as 2024-02-01"));
        } else if (!dryRun || earlier.isEmpty()) {
            throw new UsageErrors("say with --to where the statement ends, such as --to 2024-02-01 for January");
        }
        return Instant.ofEpochSecond(earlier.get(earlier.size() - 1).range().to());
    }

    /** A dry run goes on. */
    private void object(String cause) {
        if (!dryRun) {
            throw new Refusal(cause);
        }
        tell("A close would be refused: " + cause + ".");
    }

    private void confirm(Statement draft, PipelineFile file) {
        // The other formats have the basis in them.
        if (!confirmation.isGivenAlready() || shape == Shape.CSV) {
            StatementPrinter.basis(draft, false, err());
        }
        String action = "make statement " + draft.number() + " of count " + name + " (in " + file.store() + ")";
        if (!confirmation.isGiven(action, " It can never be changed.", new CompletableFuture<>())) {
            throw new Refusal("no statement was made");
        }
    }
}
