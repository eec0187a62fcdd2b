package dev.clicksieve.launcher.command;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.launcher.print.Progress;
import dev.clicksieve.launcher.settings.Mistakes;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.io.Console;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code reset FILE}. */
@Command(name = "reset", description = "Deletes this pipeline's counts and position, and nothing else.")
public final class ResetCommand extends PipelineCommand {
    /** A run gives its pulse twice in this time. */
    private static final Duration LISTEN_FOR = Duration.ofMillis(1500);

    @Option(names = "--yes", description = "Do not ask.")
    private boolean yes;

    @Override
    void run(PipelineFile file) {
        String what = "the counts and position of " + file.pipeline().name() + " in " + file.store();
        if (!yes) {
            confirm(what);
        }
        try (Results results = new Results(file.job(this::tell))) {
            // A running job would take the empty store for one that has lost its data, and fill it again.
            Optional<Instant> heard = results.lastHeardFrom();
            if (heard.isPresent()) {
                LockSupport.parkNanos(LISTEN_FOR.toNanos());
                if (results.lastHeardFrom().filter(heard.get()::isBefore).isPresent()) {
                    throw new Refusal("pipeline " + file.pipeline().name() + " is running; stop it first");
                }
            }
            results.reset();
        }
        tell("Deleted " + what + ". The next run reads all that the source still holds.");
    }

    private static void confirm(String what) {
        Console console = Progress.isTerminal() ? System.console() : null;
        if (console == null) {
            throw new Mistakes("this would delete " + what + "; say so with --yes");
        }
        if (!Objects.toString(console.readLine("Delete %s? [y/N] ", what), "")
                .strip()
                .matches("(?i)y(es)?")) {
            throw new Refusal("nothing was deleted");
        }
    }
}
