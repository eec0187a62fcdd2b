package dev.clicksieve.launcher.command;

import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.launcher.print.Progress;
import dev.clicksieve.launcher.run.Machine;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.launcher.settings.UsageErrors;
import java.io.Console;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code reset FILE}. */
@Command(name = "reset", description = "Deletes this pipeline's counts and position, and nothing else.")
public final class ResetCommand extends PipelineCommand {

    @Option(names = "--yes", description = "Do not ask.")
    private boolean yes;

    @Override
    void run(PipelineFile file) {
        String what = "the counts and position of " + file.pipeline().name() + " in " + file.store();
        String output = file.outputFolder().isEmpty()
                ? ""
                : " The output in " + file.outputFolder()
                        + " stays, and the next run refuses that folder until its files are moved away.";
        if (!yes) {
            confirm(what, output);
        }
        try (Results results =
                new Results(file.job(this::tell).withOptions(new RunOptions(false, false, false, Machine.name())))) {
            // A running job would take the empty store for one that has lost its data, and fill it again.
            if (results.isRunning()) {
                throw new Refusal("pipeline " + file.pipeline().name() + " is running; stop it first");
            }
            results.reset();
        }
        tell("Deleted " + what + ". The next run reads all that the source still holds." + output);
    }

    private static void confirm(String what, String consequence) {
        Console console = Progress.isTerminal() ? System.console() : null;
        if (console == null) {
            throw new UsageErrors("this would delete " + what + "; say so with --yes");
        }
        if (!Objects.toString(console.readLine("Delete %s?%s [y/N] ", what, consequence), "")
                .strip()
                .matches("(?i)y(es)?")) {
            throw new Refusal("nothing was deleted");
        }
    }
}
