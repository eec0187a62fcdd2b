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

    /** The refusal of a source that does not go on with the one that the stored counts came from. */
    static Refusal refusalOfAnother(String pipeline, String storedName, String name) {
        return new Refusal(
                "the counts of pipeline " + pipeline + " came from " + storedName + ", but its source is now " + name
                        + "; give the pipeline a new name, or add to the same counts with --new-source");
    }
}
