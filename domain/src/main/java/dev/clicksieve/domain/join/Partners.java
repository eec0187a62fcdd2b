package dev.clicksieve.domain.join;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.keyed.KeyedState;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rule of a join, on the state of one key. Lines are given to it in the merged order. */
public final class Partners {
    private Partners() {}

    /** The state of one key. */
    @FunctionalInterface
    public interface State {
        /** Returns null for a window that has been forgotten. The state is used only until the next call. */
        @Nullable
        KeyedState<PartnerPage> startingAt(long window);
    }

    /**
     * A partner that earlier lines have looked for.
     *
     * @param missedAt the times of the earliest and the latest of them, each if that line would have got it; such a line
     *     may still be waiting
     */
    public record Awaited(Sought sought, List<Long> missedAt) implements Serializable {}

    /** Keeps a partner in the state of its own window. It returns null unless that may matter to an earlier line. */
    public static @Nullable Awaited add(Join join, Partner partner, KeyedState<PartnerPage> state) {
        PartnerTree tree = new PartnerTree(join, join.windowOf(partner.millis()), state);
        tree.add(partner);
        Sought sought = tree.sought();
        if (sought == null || !sought.mayFit(join, partner)) {
            return null;
        }
        List<Long> missedAt = Stream.of(sought.earliest(), sought.latest())
                .filter(millis -> partner.equals(tree.bestFor(new Seeker(millis, ~partner.line(), 0))))
                .toList();
        return !missedAt.isEmpty() || join.isById() ? new Awaited(sought, missedAt) : null;
    }

    /** How many windows {@link #pair} may look into, from that of {@link Join#earliestFor} on. */
    public static int windowsFor(Join join, long lineMillis) {
        long seconds = join.windowOf(join.latestFor(lineMillis)) - join.windowOf(join.earliestFor(lineMillis));
        return (int) (seconds / join.windowSeconds()) + 1;
    }

    /** Finds a line's partner among those so far. Wherever a later one could change that, it leaves a note. */
    public static Pairing pair(Join join, Seeker seeker, State windows) {
        int count = windowsFor(join, seeker.millis());
        Partner best = null;
        boolean hasForgotten = false;
        int asked = 0;
        while (asked < count && (best == null || join.isById())) {
            PartnerTree tree = treeOf(join, seeker, asked++, windows);
            hasForgotten |= tree == null;
            best = tree == null ? best : join.pick().better(best, tree.bestFor(seeker));
        }
        if (best != null && join.isById()) {
            return Pairing.of(seeker.millis(), best);
        } else if (hasForgotten) {
            return Pairing.TOO_LATE;
        }
        for (int nth = 0; nth < asked; nth++) {
            requireNonNull(treeOf(join, seeker, nth, windows)).note(seeker);
        }
        return best == null ? Pairing.UNMATCHED : Pairing.of(seeker.millis(), best);
    }

    /** The windows are asked from the end at which the best partner lies. */
    private static @Nullable PartnerTree treeOf(Join join, Seeker seeker, int nth, State windows) {
        long window = join.pick() == Pick.LAST
                ? join.windowOf(join.latestFor(seeker.millis())) - nth * join.windowSeconds()
                : join.windowOf(join.earliestFor(seeker.millis())) + nth * join.windowSeconds();
        KeyedState<PartnerPage> state = windows.startingAt(window);
        return state == null ? null : new PartnerTree(join, window, state);
    }
}
