package dev.clicksieve.engine.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.text.FieldValues;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Looks at UTF-8 text eight bytes at a time. Only {@link #find}, {@link #findFirstBelow} and {@link #copy} take text without {@link #SPARE} bytes. */
public final class Bytes {
    /** An array has this many bytes behind its text, so that a word can be read anywhere without a test. */
    public static final int SPARE = Long.BYTES;

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

    /** It is not final, because on Arm the JIT would build each wide constant anew, in four instructions, for every word. */
    private static long ones = 0x0101010101010101L;

    private Bytes() {}

    /** The eight bytes at {@code at}, the first of them lowest. */
    public static long word(byte[] text, int at) {
        return (long) WORDS.get(text, at);
    }

    /** A copy with {@link #SPARE} zeros behind it. */
    public static byte[] padded(byte[] text) {
        return Arrays.copyOf(text, text.length + SPARE);
    }

    /** The bytes {@code [from, to)}, of which there are at most eight, and zeros above them. */
    static long word(byte[] text, int from, int to) {
        return word(text, from) & lowBytes(to - from);
    }

    /** A mask of up to eight bytes. */
    private static long lowBytes(int count) {
        int halfBits = 4 * count; // A shift by all 64 would be none.
        return ~(-1L << halfBits << halfBits);
    }

    /** Copies a range to a target that has room for eight bytes more, which it may overwrite. */
    public static void copy(byte[] text, int from, int length, byte[] target, int at) {
        if (length <= Long.BYTES && from + Long.BYTES <= text.length) {
            WORDS.set(target, at, word(text, from));
        } else {
            System.arraycopy(text, from, target, at, length);
        }
    }

    /** A word with this value in every byte, for {@link #matches}. */
    public static long repeated(int value) {
        return (value & 0xFF) * ones;
    }

    /** The top bit of each byte in which the two words agree. */
    public static long matches(long word, long repeated) {
        long difference = word ^ repeated;
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    /** The index of the first byte that a result of {@link #matches} marks. */
    public static int first(long matches) {
        return Long.numberOfTrailingZeros(matches) >>> 3;
    }

    /** Where the value first occurs in {@code text[from, to)}, or else {@code to}. */
    public static int find(byte[] text, int from, int to, int value) {
        long repeated = repeated(value);
        int at = from;
        for (int end = Math.min(to, text.length - Long.BYTES); at < end; at += Long.BYTES) {
            long found = firstMatch(word(text, at), repeated) & ~LOW_BITS;
            if (found != 0) {
                return Math.min(to, at + first(found));
            }
        }
        while (at < to && text[at] != (byte) value) {
            at++;
        }
        return Math.min(to, at);
    }

    /**
     * Where the text goes on after the last occurrence of the value in {@code text[from, to)}, or else {@code from}.
     */
    public static int afterLast(byte[] text, int from, int to, int value) {
        for (int end = to; end > from; end -= Long.BYTES) {
            int start = Math.max(from, end - Long.BYTES);
            long found = matches(word(text, start), repeated(value)) & lowBytes(end - start);
            if (found != 0) {
                return start + Long.BYTES - (Long.numberOfLeadingZeros(found) >>> 3);
            }
        }
        return from;
    }

    /** Where one of two values first occurs in {@code text[from, to)}, or else {@code to}. */
    public static int findEither(byte[] text, int from, int to, int value, int other) {
        long repeated = repeated(value);
        long otherRepeated = repeated(other);
        for (int at = from; at < to; at += Long.BYTES) {
            long word = word(text, at);
            long found = (firstMatch(word, repeated) | firstMatch(word, otherRepeated)) & ~LOW_BITS;
            if (found != 0) {
                return Math.min(to, at + first(found));
            }
        }
        return to;
    }

    /** Where the first byte is that lies below an ASCII bound, or outside ASCII; or else {@code to}. */
    public static int findFirstBelow(byte[] text, int from, int to, byte bound) {
        long bounds = repeated(bound);
        int at = from;
        for (int end = Math.min(to, text.length - Long.BYTES); at < end; at += Long.BYTES) {
            long word = word(text, at);
            long found = (word | (word - bounds)) & ~LOW_BITS;
            if (found != 0) {
                return Math.min(to, at + first(found));
            }
        }
        while (at < to && text[at] >= bound) {
            at++;
        }
        return Math.min(to, at);
    }

    /** It is quicker than {@link #matches}, but only the top bits count, and only the lowest that is set. */
    private static long firstMatch(long word, long repeated) {
        long difference = word ^ repeated;
        return (difference - ones) & ~difference;
    }

    /** The value of a hexadecimal digit. That of any other byte is negative, also if it is shifted. */
    public static int hexadecimal(byte digit) {
        int letter = (digit | 0x20) - 'a';
        return digit >= '0' && digit <= '9' ? digit - '0' : letter >= 0 && letter < 6 ? letter + 10 : -1;
    }

    /** Where the digits end. */
    public static int skipDigits(byte[] text, int from, int to) {
        int at = from;
        while (at < to && text[at] >= '0' && text[at] <= '9') {
            at++;
        }
        return at;
    }

    /** It has no branch for each byte, as a dotted address has its dots where none could predict them. */
    public static boolean hasOnlyDigitsAndDots(byte[] text, int from, int to) {
        long others = 0;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = word(text, at);
            long aboveZero = word ^ repeated('0');
            long isNoDigit = aboveZero | ((aboveZero & LOW_BITS) + repeated(0x80 - 10));
            others |= isNoDigit & ~matches(word, repeated('.')) & lowBytes(Math.min(Long.BYTES, to - at));
        }
        return (others & ~LOW_BITS) == 0;
    }

    public static boolean isSpace(byte value) {
        return FieldValues.isSpace(value);
    }

    /** Where the text starts, past any spaces. */
    public static int trimStart(byte[] text, int from, int to) {
        int at = from;
        while (at < to && isSpace(text[at])) {
            at++;
        }
        return at;
    }

    /** Where the text ends, before any spaces. */
    public static int trimEnd(byte[] text, int from, int to) {
        int at = to;
        while (at > from && isSpace(text[at - 1])) {
            at--;
        }
        return at;
    }

    public static String string(byte[] text, int from, int to) {
        return new String(text, from, to - from, UTF_8);
    }
}
