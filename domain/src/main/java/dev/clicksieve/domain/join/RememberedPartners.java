package dev.clicksieve.domain.join;

import dev.clicksieve.domain.keyed.KeyedState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Applies joins to a few lines, and keeps in memory what those change. No line waits. */
public final class RememberedPartners {
    private final Stored stored;
    private final Map<List<Object>, Optional<PartnerPage>> pages = new HashMap<>();

    /** They come after all stored partners. */
    private long lines = Long.MAX_VALUE / 2;

    /** The state that the lines begin with. */
    @FunctionalInterface
    public interface Stored {
        /** Returns nothing if the window has been forgotten. */
        Optional<PartnerPage> pageOf(Join join, List<String> key, long window, long page);
    }

    public RememberedPartners(Stored stored) {
        this.stored = stored;
    }

    /** Pairs a line with the partners so far, and keeps it if it is one. */
    public Pairing meet(Join join, JoinedLine line) {
        long number = ++lines;
        Pairing pairing = !line.seeks()
                ? Pairing.NOT_SOUGHT
                : line.key().isEmpty()
                        ? Pairing.UNMATCHED
                        : Partners.pair(
                                join,
                                new Seeker(line.millis(), number, 0),
                                window -> stateOf(join, line.key(), window));
        KeyedState<PartnerPage> own =
                line.keyAsPartner().isEmpty() ? null : stateOf(join, line.keyAsPartner(), join.windowOf(line.millis()));
        if (own != null) {
            var unused = Partners.add(join, new Partner(line.millis(), number, Partner.NO_LINE, line.fields()), own);
        }
        return pairing;
    }

    private @Nullable KeyedState<PartnerPage> stateOf(Join join, List<String> key, long window) {
        LongFunction<List<Object>> place = page -> List.of(join.name(), key, window, page);
        LongFunction<Optional<PartnerPage>> read =
                page -> pages.computeIfAbsent(place.apply(page), unused -> stored.pageOf(join, key, window, page));
        return read.apply(KeyedState.FIRST).isEmpty()
                ? null
                : new KeyedState<>() {
                    @Override
                    public PartnerPage get(long page) {
                        return read.apply(page).orElse(PartnerPage.EMPTY);
                    }

                    @Override
                    public void put(long page, PartnerPage value) {
                        pages.put(place.apply(page), Optional.of(value));
                    }
                };
    }
}
