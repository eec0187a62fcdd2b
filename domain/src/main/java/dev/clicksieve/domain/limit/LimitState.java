package dev.clicksieve.domain.limit;

import dev.clicksieve.domain.keyed.KeyedState;
import org.jspecify.annotations.Nullable;

/** All that one limit knows of the click that is being decided. Whoever keeps the state says how it is stored. */
public interface LimitState {
    /** It is null if the click fails the limit's {@code only}, or lacks a value of its key. */
    @Nullable
    Demand demand();

    /** Whether a window that the click needs once existed and has been deleted, so that nothing is known of its key. */
    boolean isForgotten();

    /** The start of the click's window, in epoch seconds. */
    long window();

    /** The usage of the click's key in that window. */
    KeyedState<Usage> usage();

    /** The same in the window that {@link Limit#neighbourOf} names. It is empty if there is none. */
    KeyedState<Usage> neighbour();

    /** The bans on the click's value of the ban's field. They are empty if it has no such value. */
    KeyedState<BanSpans> bans();

    /** Only a limit whose usage is {@link Usage.Spend} asks for it. */
    default SpendJournal journal() {
        return SpendJournal.NONE;
    }
}
