package dev.clicksieve.launcher.command;

import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.launcher.run.Machine;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code reset FILE}. */
@Command(name = "reset", description = "Deletes this pipeline's counts and position, or one count, and nothing else.")
public final class ResetCommand extends PipelineCommand {
    @Option(
            names = "--count",
            paramLabel = "NAME",
            description = "Delete only this count, also if the file no longer names it.")
    private @Nullable String count;

    @Mixin
    private Confirmation confirmation = new Confirmation();

    @Override
    void run(PipelineFile file) {
        try (Results results = new Results(file.job(this::tell).withOptions(RunOptions.NONE.on(Machine.name())))) {
            if (count == null) {
                resetAll(file, results);
            } else {
                resetCount(file, results, count);
            }
        }
    }

    private void resetAll(PipelineFile file, Results results) {
        String what = "the counts and position of " + file.pipeline().name() + " in " + file.store();
        String output = !file.output().hasFolder()
                ? ""
                : " The output in " + file.output().folder()
                        + " stays, and the next run refuses that folder until its files are moved away.";
        confirm(what, output);
        // A running job would take the empty store for one that has lost its data, and fill it again.
        if (results.isRunning()) {
            throw new Refusal("pipeline " + file.pipeline().name() + " is running; stop it first");
        }
        results.reset();
        tell("Deleted " + what + ". Any statements stay. The next run reads all that the source still holds." + output);
    }

    private void resetCount(PipelineFile file, Results results, String name) {
        String what = "count " + knownCount(name, file.pipeline(), results) + " of "
                + file.pipeline().name() + " in " + file.store();
        confirm(what, "");
        if (results.isRunningWith(name)) {
            throw new Refusal("pipeline " + file.pipeline().name() + " is running with count " + name
                    + "; stop it first, or restart it without that count");
        }
        results.reset(name);
        tell("Deleted " + what + "."
                + (file.pipeline().count(name).isPresent()
                        ? " It is partial from now on, until you fill it with recount --count " + name + "."
                        : ""));
    }

    private void confirm(String what, String consequence) {
        if (!confirmation.isGiven("delete " + what, consequence, new CompletableFuture<>())) {
            throw new Refusal("nothing was deleted");
        }
    }
}
