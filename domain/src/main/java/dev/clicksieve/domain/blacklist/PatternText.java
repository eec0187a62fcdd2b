package dev.clicksieve.domain.blacklist;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Analyses the text of a regular expression without compiling it. */
final class PatternText {
    static final String LIMITS = "a pattern has at most 2,000 characters, and counted repeats that multiply to 100,000";

    private static final Pattern REPEAT = Pattern.compile("(\\)?)\\{(?:\\d{1,4},)?(\\d{1,4}),?}");

    /** Finds the syntax that this class does not analyse: quoting, named classes, and escapes with an argument. */
    private static final Pattern INTRICATE = Pattern.compile("\\\\[QpPx0-9]|\\[:|\\(\\?[a-zA-Z-]*\\)[*+?{]");

    private PatternText() {}

    /** RE2 expands counted repeats when it compiles a pattern, so nested ones could fill the heap. */
    static boolean isTooLarge(String pattern) {
        double groups = 1;
        double longest = 1;
        for (var repeat = REPEAT.matcher(pattern); repeat.find(); ) {
            int times = Math.max(1, Integer.parseInt(repeat.group(2)));
            groups *= repeat.group(1).isEmpty() ? 1 : times;
            longest = Math.max(longest, repeat.group(1).isEmpty() ? times : 1);
        }
        return pattern.length() > 2000 || groups * longest > 100_000;
    }

    /**
     * Returns some literal texts, at least one of which occurs in every match of a valid pattern. The list is empty if
     * no such texts can be found.
     */
    static List<String> oneOfWhichIsRequired(String pattern) {
        if (INTRICATE.matcher(pattern).find()) {
            return List.of();
        }
        List<String> required = new ArrayList<>(List.of(""));
        StringBuilder run = new StringBuilder();
        int depth = 0;
        for (int at = 0; at < pattern.length(); at++) {
            char c = pattern.charAt(at);
            boolean plain = "\\[](){}|*+?.^$".indexOf(c) < 0 && !Character.isSurrogate(c);
            if (c == '\\') {
                c = pattern.charAt(++at);
                plain = !Character.isLetterOrDigit(c);
            } else if (c == '[') {
                at = endOfClass(pattern, at);
            } else if (c == '(' || c == ')') {
                depth += c == '(' ? 1 : -1;
            } else if (c == '*' || c == '?' || c == '{') {
                run.setLength(Math.max(0, run.length() - 1));
                at = c == '{' ? endOfRepeat(pattern, at) : at;
            }
            if (plain && depth == 0) {
                run.append(c);
                continue;
            }
            keepIfLongest(required, run);
            if (c == '|' && !plain && depth == 0) {
                required.add("");
            }
        }
        keepIfLongest(required, run);
        return required.contains("") ? List.of() : required;
    }

    private static void keepIfLongest(List<String> required, StringBuilder run) {
        if (run.length() > required.get(required.size() - 1).length()) {
            required.set(required.size() - 1, run.toString());
        }
        run.setLength(0);
    }

    private static int endOfRepeat(String pattern, int open) {
        int at = open;
        while (at + 1 < pattern.length() && "0123456789,".indexOf(pattern.charAt(at + 1)) >= 0) {
            at++;
        }
        return at;
    }

    private static int endOfClass(String pattern, int open) {
        int at = pattern.charAt(open + 1) == '^' ? open + 2 : open + 1;
        do {
            at += pattern.charAt(at) == '\\' ? 2 : 1;
        } while (pattern.charAt(at) != ']');
        return at;
    }
}
