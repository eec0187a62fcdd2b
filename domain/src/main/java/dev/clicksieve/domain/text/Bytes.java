package dev.clicksieve.domain.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Looks at UTF-8 text eight bytes at a time. */
public final class Bytes {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

    private Bytes() {}

    /** The eight bytes at {@code at}, the first of them lowest. Bytes past the array's end are zero. */
    public static long word(byte[] text, int at) {
        if (at + Long.BYTES <= text.length) {
            return (long) WORDS.get(text, at);
        }
        long word = 0;
        for (int i = text.length - 1; i >= at; i--) {
            word = (word << 8) | (text[i] & 0xFF);
        }
        return word;
    }

    /** A word with this value in every byte, for {@link #matches}. */
    public static long repeated(int value) {
        return (value & 0xFF) * 0x0101010101010101L;
    }

    /** The top bit of each byte in which the two words agree. */
    public static long matches(long word, long repeated) {
        long difference = word ^ repeated;
        return ~(((difference & LOW_BITS) + LOW_BITS) | difference | LOW_BITS);
    }

    /** Which byte the lowest of some {@link #matches} is. */
    public static int first(long matches) {
        return Long.numberOfTrailingZeros(matches) >>> 3;
    }

    public static boolean isAscii(long word) {
        return (word & ~LOW_BITS) == 0;
    }

    /** Where the value first occurs in {@code text[from, to)}, or else {@code to}. */
    public static int find(byte[] text, int from, int to, int value) {
        long repeated = repeated(value);
        for (int at = from; at < to; at += Long.BYTES) {
            long found = matches(word(text, at), repeated);
            if (found != 0) {
                return Math.min(to, at + first(found));
            }
        }
        return to;
    }

    public static boolean isSpace(byte value) {
        return value <= ' ' && (value == ' ' || (value >= '\t' && value <= '\r'));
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

    /** Trims a string exactly as a field's value is trimmed. */
    public static String trim(String value) {
        byte[] text = value.getBytes(UTF_8);
        int from = trimStart(text, 0, text.length);
        int to = trimEnd(text, from, text.length);
        return to - from == text.length ? value : string(text, from, to);
    }

    public static String string(byte[] text, int from, int to) {
        return new String(text, from, to - from, UTF_8);
    }
}
