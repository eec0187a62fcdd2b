package dev.clicksieve.application.cycle;

import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Decides what a failure means for a run: wait and plan again, or stop. */
final class RetryPolicy {
    /** An outage is waited out for ever. Any other failure that comes back this often in a row is not going to pass. */
    private static final int MOST_UNEXPLAINED = 8;

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

    private final Notices notices;
    private int inARow;
    private int unexplained;
    private Instant retryAt = Instant.MIN;
    private volatile String trouble = "";

    RetryPolicy(Notices notices) {
        this.notices = notices;
    }

    /** Returns why the run must stop, if it must. */
    Optional<Refusal> note(Throwable failure, Instant now) {
        Throwable cause = Failures.telling(failure);
        if (cause instanceof Refusal refusal) {
            return Optional.of(refusal);
        }
        String words = Failures.wordsFor(cause);
        if (!(cause instanceof Outage) && ++unexplained == MOST_UNEXPLAINED) {
            return Optional.of(
                    new Refusal(words + "; stopping after " + MOST_UNEXPLAINED + " tries, with nothing lost", failure));
        }
        if (!words.equals(trouble)) {
            notices.tell(words + "; trying again");
        }
        trouble = words;
        retryAt = now.plusMillis(Math.min(LONGEST_WAIT.toMillis(), 50L << Math.min(inARow++, 10)));
        return Optional.empty();
    }

    void succeeded() {
        if (!trouble.isEmpty()) {
            notices.tell("working again");
        }
        trouble = "";
        inARow = 0;
        unexplained = 0;
    }

    boolean isWaiting(Instant now) {
        return now.isBefore(retryAt);
    }

    String trouble() {
        return trouble;
    }
}
