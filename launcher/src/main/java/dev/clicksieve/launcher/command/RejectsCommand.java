package dev.clicksieve.launcher.command;

import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.launcher.print.JsonPrinter;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code rejects FILE}. */
@Command(name = "rejects", description = "Prints the latest 100 rejected lines, with place and reason.")
public final class RejectsCommand extends PipelineCommand {
    @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
    private Style style = Style.TEXT;

    static String describe(Reject reject) {
        return reject.where() + ": " + reject.reason() + ": " + reject.detail() + ": " + reject.line();
    }

    @Override
    void run(PipelineFile file) {
        try (Results results = new Results(file.job(this::tell))) {
            List<Reject> rejects = results.rejects();
            if (style == Style.JSON) {
                JsonPrinter.print(rejects.stream().map(Reject::json).toList(), out());
            } else if (rejects.isEmpty()) {
                tell("No line has been rejected.");
            } else {
                rejects.forEach(reject -> out().println(SafeText.printable(describe(reject))));
            }
        }
    }
}
