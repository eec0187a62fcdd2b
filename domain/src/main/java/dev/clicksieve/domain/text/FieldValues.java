package dev.clicksieve.domain.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.List;

/** The rules that every field's value follows, whichever format, list or table it comes from. */
public final class FieldValues {
    private FieldValues() {}

    /** Trims the text and composes its accents, so that {@code é} is one value however it was typed. */
    public static String normalize(String written) {
        String trimmed = trim(written);
        for (int i = 0; i < trimmed.length(); i++) {
            if (trimmed.charAt(i) >= 0x80) {
                // Encoding turns half a surrogate pair, which JSON can escape, into a question mark.
                return Normalizer.normalize(new String(trimmed.getBytes(UTF_8), UTF_8), Normalizer.Form.NFC);
            }
        }
        return trimmed;
    }

    /** Whether the value is empty, or is the dash that logs write for "none". */
    public static boolean isMissing(String value) {
        return value.isEmpty() || value.equals("-");
    }

    /** Does what {@link #isMissing(String)} does, for a range of UTF-8. */
    public static boolean isMissing(byte[] text, int from, int to) {
        return to == from || (to == from + 1 && text[from] == '-');
    }

    /** Writes a key so that any client can read it: as the value itself for one field, and else as a JSON array. */
    public static String keyText(List<String> key) {
        return key.size() == 1 ? key.get(0) : Json.write(key);
    }

    /** Orders keys of several values by their first value that differs. */
    public static int compare(List<String> some, List<String> others) {
        return Arrays.compare(some.toArray(String[]::new), others.toArray(String[]::new));
    }

    /** Removes ASCII white space from both ends. Other spaces, such as the no-break space, belong to the value. */
    public static String trim(String text) {
        int from = skipSpaces(text, 0);
        int to = text.length();
        while (to > from && isSpace(text.charAt(to - 1))) {
            to--;
        }
        return text.substring(from, to);
    }

    /** The first index from this one on that holds no white space, or the length of the text. */
    public static int skipSpaces(String text, int from) {
        int at = from;
        while (at < text.length() && isSpace(text.charAt(at))) {
            at++;
        }
        return at;
    }

    /** The first index from this one on that holds no ASCII digit, or the length of the text. */
    public static int skipDigits(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9') {
            at++;
        }
        return at;
    }

    public static boolean isSpace(int character) {
        return character <= ' ' && (character == ' ' || (character >= '\t' && character <= '\r'));
    }
}
