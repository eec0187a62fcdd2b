package dev.clicksieve.launcher.command;

import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.launcher.print.Progress;
import dev.clicksieve.launcher.settings.UsageErrors;
import java.util.Locale;
import java.util.Objects;

/** Asks the user on the terminal before something is deleted or replaced. */
final class Confirmation {
    private Confirmation() {}

    static boolean canBeAsked() {
        return Progress.isTerminal() && System.console() != null;
    }

    /**
     * Returns whether the answer is yes. Without a terminal it throws a usage error.
     *
     * @param action in lower case, such as {@code delete the counts}
     */
    static boolean ask(String action, String consequence) {
        if (!canBeAsked()) {
            throw new UsageErrors("this would " + action + "; say so with --yes");
        }
        String question = SafeText.printable(action.substring(0, 1).toUpperCase(Locale.ROOT) + action.substring(1));
        return Objects.toString(System.console().readLine("%s?%s [y/N] ", question, consequence), "")
                .strip()
                .matches("(?i)y(es)?");
    }
}
