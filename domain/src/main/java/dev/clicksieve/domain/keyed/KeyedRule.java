package dev.clicksieve.domain.keyed;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;

/** A limit or a join. It keeps a {@link KeyedState} for each key in each window, and forgets old windows. */
public interface KeyedRule {
    /** A rule without {@code remember} whose state takes more bytes than this forgets its oldest windows early. */
    long USUAL_BYTES = 1L << 30;

    Duration USUAL_RETENTION = Duration.ofDays(35);
    Duration SHORTEST_RETENTION = Duration.ofDays(2);

    String name();

    /** Such as {@code limit spam}. */
    String title();

    /** The name under which its state is stored. A limit and a join never have the same. */
    String stateName();

    /** How long a window is kept once it is over and untouched; zero for the default. */
    Duration remember();

    /** The span of time that it looks at. By default, it remembers at least as long. */
    Duration reach();

    /** The latest click time for which the window that starts here is needed. */
    Instant lastUseOf(long window, ZoneId ofPipeline);

    /** How long a window must be over and untouched to be forgotten, while the rule's state takes so many bytes. */
    default Duration retentionWith(long bytes) {
        return remember().isZero()
                ? Collections.max(List.of(reach(), bytes > USUAL_BYTES ? SHORTEST_RETENTION : USUAL_RETENTION))
                : remember();
    }

    /** The rejection of a click that needs a window which the rule has forgotten. */
    default Rejection tooLate() {
        return new Rejection(Reason.TOO_LATE, title() + " has forgotten the window of this click");
    }
}
