package dev.clicksieve.domain.blacklist;

import dev.clicksieve.domain.reference.Reference;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries that were added to a list, and removed from it, since it was built. It is small however large the list
 * is.
 */
public final class ListEdits implements Reference {
    private final @Nullable Matcher added;
    private final @Nullable KeyedMatcher removed;

    /** Removed entries must be among those that the list was built from, and {@link #canRemoveFrom} must hold. */
    public ListEdits(Blacklist list, Collection<String> added, Collection<String> removed) {
        this.added = added.isEmpty() ? null : list.matcherOf(added);
        this.removed = removed.isEmpty() ? null : (KeyedMatcher) list.matcherOf(removed);
    }

    /** A list of substrings or patterns is compiled as a whole, so removing an entry means building it again. */
    public static boolean canRemoveFrom(Blacklist list) {
        return list.matcherOf(List.of()) instanceof KeyedMatcher;
    }

    public Matcher applyTo(Matcher built) {
        Matcher kept = removed == null ? built : ((KeyedMatcher) built).without(removed);
        Matcher more = added;
        return more == null ? kept : value -> kept.entryFor(value).or(() -> more.entryFor(value));
    }
}
