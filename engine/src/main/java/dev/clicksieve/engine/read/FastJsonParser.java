package dev.clicksieve.engine.read;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.engine.bytes.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Parses a line that is one JSON object, whose keys have no escapes and whose numbers have no exponents. The escapes of a
 * wanted value must stand for ASCII.
 */
final class FastJsonParser implements FastParser {
    private static final int GIVE_UP = -1;
    private static final int DEEPEST = 16;
    private static final long TOP_THREE_BITS = 0xE0E0E0E0E0E0E0E0L;
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";
    private static final int BYTES_OF_A_CODE = "\\u0026".length();
    private static final byte[][] WORDS = {
        "true".getBytes(US_ASCII), "false".getBytes(US_ASCII), "null".getBytes(US_ASCII)
    };

    private final JsonPaths paths;
    private final boolean isUsable;
    private final long quotes = Bytes.repeated('"');
    private final long backslashes = Bytes.repeated('\\');
    private byte[] decoded = new byte[0];

    /** Where the line's closing brace is, which stops every scan. */
    private int last;

    FastJsonParser(List<String> fields, List<String> wanted) {
        List<String> declared = wanted.stream()
                .map(name -> fields.isEmpty() ? name : fields.get(Case.indexOf(fields, name)))
                .toList();
        paths = JsonPaths.of(declared);
        isUsable = Set.copyOf(declared).size() == declared.size();
    }

    @Override
    public boolean parse(byte[] text, int from, int to, Layout.Values out) {
        last = to - 1;
        int at = text[last] == '}' ? pastSpaces(text, from) : from;
        return isUsable && text[at] == '{' && text[last] == '}' && container(text, at, paths, 1, out) == to;
    }

    /** Reads an object or an array, and returns where it ends. */
    private int container(byte[] text, int open, @Nullable JsonPaths wanted, int depth, Layout.Values out) {
        boolean isObject = text[open] == '{';
        int at = pastSpaces(text, open + 1);
        // Only an empty one may end before a value. After a comma, that would be a fault.
        for (int index = 0; index > 0 || text[at] != (isObject ? '}' : ']'); index++) {
            JsonPaths.Member member;
            if (isObject) {
                int keyEnd = text[at] == '"' ? nextSpecial(text, at + 1) : last;
                int colon = text[keyEnd] == '"' ? pastSpaces(text, keyEnd + 1) : last;
                if (text[colon] != ':') {
                    return GIVE_UP;
                }
                member = wanted == null ? JsonPaths.UNWANTED : wanted.member(text, at + 1, keyEnd);
                at = pastSpaces(text, colon + 1);
            } else {
                member = wanted == null ? JsonPaths.UNWANTED : wanted.element(index);
            }
            int end =
                    text[at] == '"' ? string(text, at + 1, member.column(), out) : other(text, at, member, depth, out);
            if (end == GIVE_UP || end > last) {
                return GIVE_UP;
            }
            at = pastSpaces(text, end);
            if (text[at] != ',') {
                break;
            }
            at = pastSpaces(text, at + 1);
        }
        return text[at] == (isObject ? '}' : ']') ? at + 1 : GIVE_UP;
    }

    /** Reads a value that is no string, and returns where it ends. */
    private int other(byte[] text, int start, JsonPaths.Member member, int depth, Layout.Values out) {
        int end = text[start] != '{' && text[start] != '['
                ? endOfLiteral(text, start, last)
                : depth < DEEPEST ? container(text, start, member.inside(), depth + 1, out) : GIVE_UP;
        if (end != GIVE_UP && member.column() != JsonPaths.NO_COLUMN) {
            out.set(member.column(), start, text[start] == 'n' ? start : end);
        }
        return end;
    }

    /** Reads a string from behind its opening quote, and returns where it ends. */
    private int string(byte[] text, int start, int column, Layout.Values out) {
        int end = nextSpecial(text, start);
        if (text[end] == '\\' && column != JsonPaths.NO_COLUMN) {
            return decode(text, start, end, column, out);
        }
        while (text[end] == '\\' && unescaped(text, end) >= 0) {
            end = nextSpecial(text, end + bytesOfEscape(text, end));
        }
        if (text[end] == '"' && column != JsonPaths.NO_COLUMN) {
            out.set(column, start, end);
        }
        return text[end] == '"' ? end + 1 : GIVE_UP;
    }

    /** Is {@link #string} for a wanted value with an escape. It is decoded to the start of an array with spare bytes. */
    private int decode(byte[] text, int start, int firstEscape, int column, Layout.Values out) {
        decoded = decoded.length < last - start + Bytes.SPARE ? new byte[2 * (last - start) + Bytes.SPARE] : decoded;
        int length = 0;
        for (int from = start, end = firstEscape; ; end = nextSpecial(text, from)) {
            Bytes.copy(text, from, end - from, decoded, length);
            length += end - from;
            if (text[end] == '"') {
                out.copy(column, decoded, 0, length);
                return end + 1;
            }
            int character = text[end] == '\\' ? unescaped(text, end) : GIVE_UP;
            if (character < 0 || character > Byte.MAX_VALUE) {
                return GIVE_UP;
            }
            decoded[length++] = (byte) character;
            from = end + bytesOfEscape(text, end);
        }
    }

    /** The character that an escape stands for, which is negative if the escape is broken. */
    private static int unescaped(byte[] text, int backslash) {
        if (text[backslash + 1] != 'u') {
            int index = ESCAPES.indexOf(text[backslash + 1]);
            return index < 0 ? index : ESCAPED.charAt(index);
        }
        int character = 0;
        for (int at = backslash + 2; at < backslash + BYTES_OF_A_CODE; at++) {
            character = character << 4 | Bytes.hexadecimal(text[at]);
        }
        return character;
    }

    private static int bytesOfEscape(byte[] text, int backslash) {
        return text[backslash + 1] == 'u' ? BYTES_OF_A_CODE : 2;
    }

    /** Where the next quote, backslash or control character is, or else the closing brace. */
    private int nextSpecial(byte[] text, int from) {
        for (int at = from; at < last; at += Long.BYTES) {
            long word = Bytes.word(text, at);
            long special = Bytes.matches(word, quotes)
                    | Bytes.matches(word, backslashes)
                    | Bytes.matches(word & TOP_THREE_BITS, 0);
            if (special != 0) {
                return Math.min(last, at + Bytes.first(special));
            }
        }
        return last;
    }

    /** Finds the end of a number without an exponent, or of {@code true}, {@code false} or {@code null}. */
    private static int endOfLiteral(byte[] text, int from, int last) {
        int start = text[from] == '-' ? from + 1 : from;
        int end = text[start] == '0' ? start + 1 : pastDigits(text, start);
        if (end > start) {
            return text[end] != '.' ? end : pastDigits(text, end + 1) > end + 1 ? pastDigits(text, end + 1) : GIVE_UP;
        }
        for (byte[] word : WORDS) {
            if (Arrays.equals(text, from, Math.min(last, from + word.length), word, 0, word.length)) {
                return from + word.length;
            }
        }
        return GIVE_UP;
    }

    private static int pastDigits(byte[] text, int from) {
        int at = from;
        while (text[at] >= '0' && text[at] <= '9') {
            at++;
        }
        return at;
    }

    private static int pastSpaces(byte[] text, int from) {
        int at = from;
        while (text[at] == ' ') {
            at++;
        }
        return at;
    }
}
