package dev.clicksieve.launcher.command;

import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Status;
import dev.clicksieve.launcher.print.JsonPrinter;
import dev.clicksieve.launcher.print.StatusPrinter;
import dev.clicksieve.launcher.run.Machine;
import dev.clicksieve.launcher.settings.PipelineFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code status FILE}. */
@Command(name = "status", description = "Prints the ledger, the backlog, and the size and age of lists and tables.")
public final class StatusCommand extends PipelineCommand {
    @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
    private Style style = Style.TEXT;

    @Override
    void run(PipelineFile file) {
        try (Results results = new Results(file.job(this::tell).withOptions(RunOptions.NONE.on(Machine.name())))) {
            Status status = results.status();
            if (style == Style.JSON) {
                JsonPrinter.print(status.json(), out());
            } else {
                StatusPrinter.all(file.pipeline().name(), status, out());
            }
            out().flush();
            if (status.ledger().isMostlyRejected()) {
                tell(status.ledger().alarm(results.rejects()));
            }
        }
    }
}
