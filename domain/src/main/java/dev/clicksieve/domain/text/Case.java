package dev.clicksieve.domain.text;

import java.util.List;

/**
 * Compares text without regard to case. The result depends neither on the locale nor on a letter's place in its word.
 */
public final class Case {
    private Case() {}

    public static String fold(String text) {
        char[] folded = text.toCharArray();
        for (int i = 0; i < folded.length; i++) {
            char c = folded[i];
            if (c >= 0x80) {
                folded[i] = Character.toLowerCase(Character.toUpperCase(c));
            } else if (c >= 'A' && c <= 'Z') {
                folded[i] = (char) (c + ('a' - 'A'));
            }
        }
        return new String(folded);
    }

    /**
     * Returns the index of a name in a list, preferring an exact match to one in another case, or -1 if it is not
     * there.
     */
    public static int indexOf(List<String> names, String name) {
        int exact = names.indexOf(name);
        for (int i = 0; exact < 0 && i < names.size(); i++) {
            if (names.get(i).equalsIgnoreCase(name)) {
                return i;
            }
        }
        return exact;
    }
}
