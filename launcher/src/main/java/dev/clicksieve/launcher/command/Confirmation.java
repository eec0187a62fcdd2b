package dev.clicksieve.launcher.command;

import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.launcher.print.Progress;
import dev.clicksieve.launcher.settings.UsageErrors;
import java.io.Console;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** Asks the user on the terminal before something is deleted or replaced. */
final class Confirmation {
    private Confirmation() {}

    static boolean canBeAsked() {
        return console().isPresent();
    }

    private static Optional<Console> console() {
        return Optional.ofNullable(Progress.isTerminal() ? System.console() : null);
    }

    /**
     * Returns whether the answer is yes. Without a terminal it throws a usage error.
     *
     * @param action in lower case, such as {@code delete the counts}
     */
    static boolean ask(String action, String consequence) {
        Console console = console().orElseThrow(() -> new UsageErrors("this would " + action + "; say so with --yes"));
        String question = SafeText.printable(action.substring(0, 1).toUpperCase(Locale.ROOT) + action.substring(1));
        return Objects.toString(console.readLine("%s?%s [y/N] ", question, consequence), "")
                .strip()
                .matches("(?i)y(es)?");
    }
}
