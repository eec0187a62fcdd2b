package dev.clicksieve.launcher.command;

import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.launcher.print.Progress;
import dev.clicksieve.launcher.settings.UsageErrors;
import java.io.Console;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Option;

/** The option {@code --yes}, and without it the question on the terminal before something is done that cannot be undone. */
final class Confirmation {
    @Option(names = "--yes", description = "Do not ask.")
    private boolean yes;

    boolean isGivenAlready() {
        return yes;
    }

    boolean isPossible() {
        return yes || console().isPresent();
    }

    /**
     * Returns whether the answer is yes. If no answer is possible, it throws a usage error.
     *
     * @param action in lower case, such as {@code delete the counts}
     * @param stopAsked ends the wait for an answer when it completes, so the question has a thread of its own
     */
    boolean isGiven(String action, String consequence, CompletableFuture<?> stopAsked) {
        if (yes) {
            return true;
        }
        Console console = console().orElseThrow(() -> new UsageErrors("this would " + action + "; say so with --yes"));
        String question = SafeText.printable(action.substring(0, 1).toUpperCase(Locale.ROOT) + action.substring(1));
        return CompletableFuture.supplyAsync(() -> console.readLine("%s?%s [y/N] ", question, consequence))
                .applyToEither(
                        stopAsked.thenApply(unused -> "no"),
                        answer -> Objects.toString(answer, "").strip())
                .join()
                .matches("(?i)y(es)?");
    }

    private static Optional<Console> console() {
        return Optional.ofNullable(Progress.isTerminal() ? System.console() : null);
    }
}
