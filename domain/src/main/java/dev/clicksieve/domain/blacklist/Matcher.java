package dev.clicksieve.domain.blacklist;

import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.text.Bytes;
import java.util.Optional;

/** Decides which values a blacklist blocks. Write one for a rule of your own; many threads call it at once. */
@FunctionalInterface
public interface Matcher extends Reference {
    /** The entry that blocks this value, to be shown as the reason, or empty if none does. */
    Optional<String> entryFor(String value);

    /** The same decision on UTF-8 bytes. This is what runs for each click. */
    default boolean matches(byte[] text, int from, int to) {
        return entryFor(Bytes.string(text, from, to)).isPresent();
    }
}
