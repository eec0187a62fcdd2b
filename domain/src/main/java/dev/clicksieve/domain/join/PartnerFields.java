package dev.clicksieve.domain.join;

import com.dynatrace.hash4j.hashing.Hashing;
import dev.clicksieve.domain.click.Fields;
import java.util.List;
import java.util.Optional;

/**
 * Packs the fields that a partner keeps into one text, which is part of the stored format. Each is a tag of its name, its
 * length, a colon and its value. So a pipeline may come to use other fields, and the earlier partners merely lack those.
 */
public final class PartnerFields {
    private static final int TAG_LENGTH = 3;
    private static final int LETTERS = '~' - '!' + 1;

    private PartnerFields() {}

    public static String tagOf(String field) {
        StringBuilder tag = new StringBuilder();
        for (long rest = Hashing.komihash5_0().hashCharsToLong(field) >>> 1;
                tag.length() < TAG_LENGTH;
                rest /= LETTERS) {
            tag.append((char) ('!' + rest % LETTERS));
        }
        return tag.toString();
    }

    /** It leaves out a field whose look-up has missed. */
    public static String pack(List<String> names, Fields line) {
        StringBuilder packed = new StringBuilder();
        names.forEach(name -> line.find(name).ifPresent(value -> append(tagOf(name), value, packed)));
        return packed.toString();
    }

    public static void append(String tag, String value, StringBuilder packed) {
        packed.append(tag).append(value.length()).append(':').append(value);
    }

    public static Optional<String> find(String tag, String packed) {
        for (int at = 0; at < packed.length(); ) {
            int start = packed.indexOf(':', at + TAG_LENGTH) + 1;
            int end = start + Integer.parseInt(packed, at + TAG_LENGTH, start - 1, 10);
            if (packed.startsWith(tag, at)) {
                return Optional.of(packed.substring(start, end));
            }
            at = end;
        }
        return Optional.empty();
    }
}
