package dev.clicksieve.application.port;

import java.io.IOException;

/** Finds what is worth telling in a failure that an engine has wrapped. */
public final class Failures {
    private Failures() {}

    /** The {@link Refusal} or {@link Outage} among the causes, or else the first cause of all. */
    public static Throwable telling(Throwable failure) {
        Throwable cause = failure;
        while (!(cause instanceof Refusal || cause instanceof Outage) && cause.getCause() != null) {
            cause = cause.getCause();
        }
        return cause;
    }

    /** One line, with no stack trace. */
    public static String wordsFor(Throwable cause) {
        boolean isWorded = cause instanceof Refusal || cause instanceof Outage || cause.getClass() == IOException.class;
        return (isWorded ? String.valueOf(cause.getMessage()) : "a step failed with " + cause)
                .lines()
                .findFirst()
                .orElse("");
    }
}
