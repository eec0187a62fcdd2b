package dev.clicksieve.domain.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.BitSet;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Tells ids from placeholders, which a client sends when it has no id: the all-zero advertising id, {@code undefined},
 * or a macro that nobody has filled in. Many strangers share such a value, so it must never stand for one of them.
 */
public final class Ids {
    private static final int SHORTEST = 2;
    private static final int LONGEST = 100;

    /** These are placeholders in any case. */
    private static final Set<String> WORDS = Set.of(
            "undefined",
            "null",
            "(null)",
            "nil",
            "none",
            "nan",
            "n/a",
            "\\n",
            "(not set)",
            "[object object]",
            "{}",
            "[]",
            "0.0.0.0",
            // Phones give this MAC address to an app that may not read the real one.
            "02:00:00:00:00:00",
            // The MD5, SHA-1 and SHA-256 of the all-zero advertising id.
            "9f89c84a559f573636a47ff8daed0d33",
            "b602d594afd2b0b327e07a06f36ca6a7e42546d0",
            "12b9377cbe7e5c94e8a70d9d23929523d14afa954793130f8a3959c7b849aca8",
            // The same hashes of empty text.
            "d41d8cd98f00b204e9800998ecf8427e",
            "da39a3ee5e6b4b0d3255bfef95601890afd80709",
            "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855");

    private static final Pattern ZEROS = Pattern.compile("(0[-:]?){8,}|\\{(0[-:]?){8,}}?");

    /**
     * Such as <code>{gaid}</code>, <code>${ID}</code>, {@code [IFA]}, {@code %%ID%%}, {@code %eaid!} or
     * {@code __IDFA__}.
     */
    private static final Pattern MACRO = Pattern.compile(
            "[{\\[<$%#@*][{\\[<$%#@|!=]*+ ?(?<name>[A-Za-z_][\\w.:|-]*+) ?[}\\]>$%#@*!]++|__[A-Za-z]\\w*__");

    /** Such as {@code $IDFA} or {@code $cookie_uid}. A single word in lower case may be a person's handle. */
    private static final Pattern VARIABLE = Pattern.compile("\\$([A-Z]{2,}(_[A-Z]+)*_?\\d?|[a-z]+(_[a-z]+)+)");

    /** A GUID in braces and an IPv6 address in brackets look like macros. */
    private static final Pattern HEXADECIMAL = Pattern.compile("(?=.*\\d)[\\p{XDigit}:-]{6,}");

    private static final Pattern ESCAPED_PUNCTUATION =
            Pattern.compile("%(?:25)*(2[0-9a-f]|3[a-f]|40|[57][b-f])", Pattern.CASE_INSENSITIVE);

    /** The characters that a macro or an escape starts with. */
    private static final BitSet OPENERS = new BitSet();

    /** The {@link #outlineOf outlines} of the words. */
    private static final BitSet OUTLINES = new BitSet();

    static {
        "{[<$%#@*_".chars().forEach(OPENERS::set);
        WORDS.forEach(word -> OUTLINES.set(outlineOf(word.getBytes(UTF_8), 0, word.length())));
    }

    private Ids() {}

    /** Whether a value names nobody, because it is missing or is a placeholder. */
    public static boolean isNone(String value) {
        return FieldValues.isMissing(value) || isPlaceholder(value);
    }

    /** A macro may be percent-encoded, once or several times. */
    public static boolean isPlaceholder(String value) {
        return value.length() <= LONGEST
                && (isPlainPlaceholder(value)
                        || (value.indexOf('%') >= 0
                                && OPENERS.get(value.charAt(0))
                                && isPlainPlaceholder(unescaped(value))));
    }

    /** Is {@link #isPlaceholder(String)} for a range of UTF-8. It tells nearly every real id by a few bytes. */
    public static boolean isPlaceholder(byte[] text, int from, int to) {
        if (to - from < SHORTEST || to - from > LONGEST) {
            return false;
        }
        boolean mayBeOne = OPENERS.get(text[from] & 0xFF)
                || OUTLINES.get(outlineOf(text, from, to))
                || (text[from] == '0' && hasOnlyZeros(text, from, to));
        return mayBeOne && isPlaceholder(new String(text, from, to - from, UTF_8));
    }

    private static boolean isPlainPlaceholder(String value) {
        if (WORDS.contains(value.toLowerCase(Locale.ROOT))
                || ZEROS.matcher(value).matches()
                || VARIABLE.matcher(value).matches()) {
            return true;
        }
        Matcher macro = MACRO.matcher(value);
        return macro.matches()
                && (macro.group("name") == null
                        || !HEXADECIMAL.matcher(macro.group("name")).matches());
    }

    private static String unescaped(String value) {
        return ESCAPED_PUNCTUATION
                .matcher(value)
                .replaceAll(escape ->
                        Matcher.quoteReplacement(Character.toString(HexFormat.fromHexDigits(escape.group(1)))))
                .replace('+', ' ');
    }

    /** A hash of 16 bits of a value's length and of the bytes at its ends, which is the same in any case. */
    private static int outlineOf(byte[] text, int from, int to) {
        int ends = (text[from] << 16) ^ (text[from + 1] << 8) ^ text[to - 1];
        return (((ends & 0x1F1F1F) | ((to - from) << 24)) * 0x9E3779B1) >>> 16;
    }

    private static boolean hasOnlyZeros(byte[] text, int from, int to) {
        int at = to;
        while (at > from && (text[at - 1] == '0' || text[at - 1] == '-' || text[at - 1] == ':')) {
            at--;
        }
        return at == from;
    }
}
