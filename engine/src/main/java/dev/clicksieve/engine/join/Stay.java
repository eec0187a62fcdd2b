package dev.clicksieve.engine.join;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.join.WaitingLine;
import dev.clicksieve.domain.join.Pairing;
import org.jspecify.annotations.Nullable;

/** One line's stay in one join, as far as it lies in this batch. */
final class Stay {
    /** It gets its number once all lines that reach the join in this batch are known. */
    WaitingLine line;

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

    /** The stay of the same line in a later join. A line's wait runs from its reading, in whichever join it waits. */
    Stay next(HeldLine later) {
        return new Stay(new WaitingLine(0, later, line.readAt(), line.waitsFrom()), left());
    }

    Position left() {
        return requireNonNull(left);
    }
}
