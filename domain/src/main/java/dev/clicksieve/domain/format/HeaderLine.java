package dev.clicksieve.domain.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.text.Bytes;
import java.util.List;

/** Recognises a header wherever it stands, as it does in the middle of files that were joined. */
final class HeaderLine {
    private final List<String> names;
    private final byte[] first;

    HeaderLine(List<String> names) {
        this.names = names;
        this.first = names.get(0).getBytes(UTF_8);
    }

    /** A quick test of a line's first value, which nearly every record fails. */
    boolean mayStartWith(byte[] text, int from, int to) {
        int start = Bytes.trimStart(text, from, to);
        if (Bytes.trimEnd(text, start, to) - start != first.length) {
            return false;
        }
        for (int i = 0; i < first.length; i++) {
            if (first[i] >= 0 && (first[i] | 0x20) != (text[start + i] | 0x20)) {
                return false;
            }
        }
        return true;
    }

    /** A lone value is never taken for a header, as it may well be a click. */
    boolean is(List<String> values) {
        for (int i = 0; i < names.size(); i++) {
            if (!names.get(i).equalsIgnoreCase(values.get(i))) {
                return false;
            }
        }
        return names.size() > 1;
    }
}
