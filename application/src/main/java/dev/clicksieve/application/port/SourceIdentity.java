package dev.clicksieve.application.port;

import java.util.Map;

/** Tells a source from the others, so that two sources never add to the same counts by accident. */
public interface SourceIdentity {
    /**
     * The source as the user gave it, such as {@code files /var/log/app.log}. It is stored, so it holds no password.
     */
    String name();

    /**
     * Whether this source goes on with the log of a position that was stored under that other name, as it does after
     * the logs were moved. It changes nothing.
     */
    boolean continues(String storedName, Map<String, String> position);
}
