package dev.clicksieve.application.join;

import static java.util.Objects.requireNonNullElse;

import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.domain.join.Partner;
import dev.clicksieve.domain.text.Case;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A line that has left its page to seek a partner. Once that is decided, it is read again from here.
 *
 * @param id as {@link Partner#line} has it
 * @param parsed is null unless the line comes from the store, where it has no layout
 * @param pairings one for each join that it has been through, so it is held by the next
 * @param key is {@link #NO_KEY} if a field of it holds no id
 * @param laterKeys one for each later join in which it may be a partner
 */
@SuppressWarnings("ArrayRecordComponent") // Lines are never compared.
public record HeldLine(
        Log log,
        long offset,
        long millis,
        long id,
        byte[] text,
        @Nullable Parsed parsed,
        List<Pairing> pairings,
        HashedKey key,
        List<LaterKey> laterKeys)
        implements Serializable {
    public static final HashedKey NO_KEY = new HashedKey(-1, 0, 0);

    /** About what a line takes in the heap beside its text. */
    private static final int OVERHEAD_BYTES = 256;

    /**
     * Where some lines come from.
     *
     * @param identity as a slice has it
     */
    public record Log(
            String input,
            String origin,
            String identity,
            @Nullable Layout layout) implements Serializable {}

    /** The line's own fields. */
    public record Parsed(Map<String, String> values, boolean ignoresCase) implements Serializable {
        public String get(String field) {
            String exact = values.get(field);
            if (exact != null || !ignoresCase) {
                return requireNonNullElse(exact, "");
            }
            int index = Case.indexOf(List.copyOf(values.keySet()), field);
            return index < 0 ? "" : List.copyOf(values.values()).get(index);
        }
    }

    /** A key in a later join. It is {@link #NO_KEY} if it depends on a join that has not run yet, and may then be any. */
    public record LaterKey(int join, HashedKey key) implements Serializable {}

    /** The index of the join that holds it. */
    public int join() {
        return pairings.size();
    }

    public HeldLine after(Pairing pairing) {
        Pairing[] all = pairings.toArray(new Pairing[pairings.size() + 1]);
        all[pairings.size()] = pairing;
        return new HeldLine(log, offset, millis, id, text, parsed, List.of(all), NO_KEY, List.of());
    }

    public long bytes() {
        return (long) text.length + OVERHEAD_BYTES;
    }
}
