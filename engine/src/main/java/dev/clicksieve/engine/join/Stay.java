package dev.clicksieve.engine.join;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.join.WaitingLine;
import dev.clicksieve.domain.join.Pairing;
import org.jspecify.annotations.Nullable;

/** One line's stay in one join, as far as it lies in this batch. */
final class Stay {
    final WaitingLine line;

    /** It is {@link Position#START} for a line that has waited since an earlier batch. */
    final Position arrived;

    /** It is null while the line waits. */
    @Nullable
    Position left;

    Pairing pairing = Pairing.UNMATCHED;

    /** Whether the line has not gone on in its own place. */
    boolean hasWaited;

    Stay(WaitingLine line, Position arrived) {
        this.line = line;
        this.arrived = arrived;
    }

    static Stay ofStored(WaitingLine line) {
        Stay stay = new Stay(line, Position.START);
        stay.hasWaited = true;
        return stay;
    }

    Position left() {
        return requireNonNull(left);
    }
}
