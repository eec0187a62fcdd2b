package dev.clicksieve.domain.blacklist;

import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.text.Bytes;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The entries that were added to a list and taken out of it since it was built. It is small, however large the list is. */
public final class ListEdits implements Reference {
    private final @Nullable Matcher added;
    private final @Nullable KeyedMatcher removed;

    /**
     * Entries can be removed only from a list that {@link #canRemoveFrom} accepts, and must be among those it was built
     * from.
     */
    public ListEdits(Blacklist list, Collection<String> added, Collection<String> removed) {
        this.added = added.isEmpty() ? null : list.matcherOf(added);
        this.removed = removed.isEmpty() ? null : (KeyedMatcher) list.matcherOf(removed);
    }

    /** Lists of substrings and patterns are compiled as a whole, and have to be built anew. */
    public static boolean canRemoveFrom(Blacklist list) {
        return list.newEntries() instanceof KeyedMatcher;
    }

    public Matcher applyTo(Matcher built) {
        return added == null && removed == null ? built : new Edited(built, added, removed);
    }

    private record Edited(
            Matcher built,
            @Nullable Matcher added,
            @Nullable KeyedMatcher removed) implements Matcher {
        @Override
        public Optional<String> entryFor(String value) {
            return (removed == null ? built.entryFor(value) : ((KeyedMatcher) built).entryFor(value, removed))
                    .or(() -> added == null ? Optional.empty() : added.entryFor(value));
        }

        @Override
        public boolean matches(byte[] text, int from, int to) {
            return (added != null && added.matches(text, from, to))
                    || (built.matches(text, from, to)
                            && (removed == null
                                    || entryFor(Bytes.string(text, from, to)).isPresent()));
        }
    }
}
