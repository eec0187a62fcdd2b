package dev.clicksieve.benchmarks.tracker;

import dev.clicksieve.domain.text.Case;
import java.time.Instant;

/** What is done to a tracker's lines on their way into a file. */
public enum Packing {
    NONE,
    GZIP,
    DOCKER,
    CRI,
    SYSLOG;

    /** The format's setting with this wrapper, if it is one. */
    String added(String format) {
        return this == NONE || this == GZIP
                ? format
                : format.replace("{type:", "{wrapper: " + Case.fold(name()) + ", type:");
    }

    /** Docker escapes an ampersand, as Go does. */
    String wrap(String line, long number) {
        return switch (this) {
            case NONE, GZIP -> line;
            case DOCKER ->
                "{\"log\":\"" + line.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "\\u0026")
                        + "\\n\",\"stream\":\"stdout\",\"time\":\"" + timeOf(number) + "\"}";
            case CRI -> timeOf(number) + " stdout F " + line;
            case SYSLOG -> timeOf(number) + " web" + number % 16 + " nginx[" + (990 + number % 24) + "]: " + line;
        };
    }

    private static String timeOf(long number) {
        return Instant.ofEpochSecond(TrackerLogs.DAY, 1 + number * 5_761_237).toString();
    }
}
