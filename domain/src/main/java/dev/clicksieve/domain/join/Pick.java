package dev.clicksieve.domain.join;

import dev.clicksieve.domain.Api;
import org.jspecify.annotations.Nullable;

/** Which of several partners a line gets. */
@Api
public enum Pick {
    /** The key is an id, and the first partner that was read is the one. */
    FIRST_READ,

    /** The latest that is not after the line. Of several with one time, it is the last that was read. */
    LAST,

    /** The earliest. Of several with one time, it is the first that was read. */
    FIRST;

    /** The one of two that a line gets if both fit. Null stands for no partner. */
    @Nullable
    Partner better(@Nullable Partner best, @Nullable Partner next) {
        return best == null || (next != null && prefers(next, best)) ? next : best;
    }

    boolean prefers(Partner one, Partner other) {
        boolean isEarlier = (this == FIRST_READ || one.millis() == other.millis())
                ? one.number() < other.number()
                : one.millis() < other.millis();
        return isEarlier != (this == LAST);
    }
}
