package dev.clicksieve.application.join;

import java.time.Duration;
import java.util.Optional;

/**
 * Slows the reading while too many lines wait, and each batch adds more. It never stops it, as only further lines may end
 * their wait.
 *
 * @param bytes the most that the next batch reads
 * @param pause before that batch
 */
public record Brake(long bytes, Duration pause) {
    /** As {@link HeldLine#bytes} counts them. */
    public static final long MOST_WAITING_BYTES = 128L << 20;

    static final String REASON =
            "over " + (MOST_WAITING_BYTES >> 20) + " MiB of lines wait for their partners, so the job reads slowly"
                    + " until fewer do; mend any source that is down, or shorten the wait of the joins";

    private static final long GENTLEST_BYTES = 64 << 10;
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(5);

    /** It is hardest once twice the stated amount waits. */
    public static Optional<Brake> after(JoinChanges batch) {
        long waiting = batch.after().waitingBytes();
        if (waiting <= Math.max(MOST_WAITING_BYTES, batch.before().waitingBytes())) {
            return Optional.empty();
        }
        double share = Math.min(1, (double) waiting / MOST_WAITING_BYTES - 1);
        return Optional.of(new Brake(
                GENTLEST_BYTES >> (int) (4 * share), Duration.ofMillis((long) (share * LONGEST_PAUSE.toMillis()))));
    }
}
