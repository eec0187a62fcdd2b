package dev.clicksieve.domain.text;

import java.util.Collection;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Collectors;

/** Makes users' text fit to be shown. */
public final class SafeText {
    private SafeText() {}

    /** Spells out control and direction characters, so that a terminal takes none of it for a command. */
    public static String printable(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean steersDirection = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
            if ((Character.isISOControl(c) && c != '\t') || steersDirection) {
                shown.append("\\u").append(HexFormat.of().toHexDigits(c));
            } else {
                shown.append(c);
            }
        }
        return shown.toString();
    }

    /** At most this many characters, and an ellipsis if there were more. */
    public static String excerpt(String text, int characters) {
        if (text.length() <= characters) {
            return text;
        }
        int end = Character.isHighSurrogate(text.charAt(characters - 1)) ? characters - 1 : characters;
        return text.substring(0, end) + "…";
    }

    /** A value as it appears inside a message. */
    public static String quoted(String value) {
        return "'" + excerpt(value, 80) + "'";
    }

    /** The first few of some names or causes, and how many more there are. */
    public static String some(Collection<String> items) {
        int shown = 10;
        return items.stream().limit(shown).collect(Collectors.joining(", "))
                + (items.size() > shown ? " and " + number(items.size() - shown) + " more" : "");
    }

    /** A whole number with thousands commas. With {@code String.format}, this was half the time of a long table. */
    public static String number(long value) {
        StringBuilder text = new StringBuilder(Long.toString(value));
        int firstDigit = value < 0 ? 1 : 0;
        for (int at = text.length() - 3; at > firstDigit; at -= 3) {
            text.insert(at, ',');
        }
        return text.toString();
    }

    public static String bytes(long value) {
        if (value < 1000) {
            return value + " B";
        }
        int power = (int) (Math.log10((double) value) / 3);
        return String.format(Locale.ROOT, "%.1f %cB", value / Math.pow(1000, power), "kMGTPE".charAt(power - 1));
    }
}
