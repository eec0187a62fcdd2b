package dev.clicksieve.domain.join;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The note that seekers leave with their key, so that a later partner knows of them. Times are in epoch milliseconds.
 *
 * @param earliest the earliest of their times
 * @param readAt when the one with the latest time was read
 */
public record Sought(long earliest, long latest, long readAt) implements Serializable {
    static Sought of(@Nullable Sought before, Seeker seeker) {
        return before == null
                ? new Sought(seeker.millis(), seeker.millis(), seeker.readAt())
                : new Sought(
                        Math.min(before.earliest, seeker.millis()),
                        Math.max(before.latest, seeker.millis()),
                        seeker.millis() > before.latest ? seeker.readAt() : before.readAt);
    }

    /** About when the one with this time was read, if their log kept its pace. */
    public long readingOf(long millis) {
        return readAt - (latest - millis);
    }

    boolean mayFit(Join join, Partner partner) {
        return partner.millis() >= join.earliestFor(earliest) && partner.millis() <= join.latestFor(latest);
    }
}
