package dev.clicksieve.domain.blacklist;

import dev.clicksieve.domain.text.FieldValues;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** How a blacklist's entries are compared with values. */
public enum Match {
    /** Matches the same value. */
    EXACT,
    /** Matches any value that contains the entry, whatever the case. */
    CONTAINS,
    /** Matches a host or URL at that domain or below it. */
    DOMAIN,
    /** Matches an IPv4 or IPv6 address that equals the entry or lies in its CIDR range. */
    IP,
    /** Matches any value in which the RE2 pattern is found, in linear time. */
    REGEX;

    /** An ad blocker's rule such as {@code site.example##.banner}, which hides part of a page and blocks no site. */
    private static final Pattern ELEMENT_RULE = Pattern.compile("[^\\s#;]+#@?[$?%]{0,2}##?[^\\s#]");

    /** The entry that a line of a list file holds, if any. */
    public Optional<String> entryIn(String line) {
        String text = line.strip();
        if (this == DOMAIN && ELEMENT_RULE.matcher(text).lookingAt()) {
            return Optional.empty();
        }
        if (this == IP || this == DOMAIN) {
            int comment = 0;
            while (comment < text.length() && text.charAt(comment) != '#' && text.charAt(comment) != ';') {
                comment++;
            }
            text = text.substring(0, comment).strip();
        }
        boolean isComment = text.startsWith("#") && (text.length() == 1 || Character.isWhitespace(text.charAt(1)));
        return text.isEmpty() || isComment
                ? Optional.empty()
                : Optional.of(normalize(this == IP || this == DOMAIN ? text : line));
    }

    /** Says why this text cannot be an entry, if it cannot. */
    public Optional<String> errorIn(String entry) {
        return entries(false, new HashSet<>()).add(normalize(entry));
    }

    /** Trims an entry and composes its accents. A pattern stays as it is, because its spaces matter. */
    String normalize(String entry) {
        return this == REGEX ? entry : FieldValues.normalize(entry);
    }

    /** Whether two entries that differ only in case are the same entry. */
    boolean foldsCase(boolean listIgnoresCase) {
        return this == EXACT ? listIgnoresCase : this != REGEX;
    }

    Entries entries(boolean ignoreCase, Set<String> keys) {
        return switch (this) {
            case EXACT -> new ExactMatcher(ignoreCase, keys);
            case CONTAINS -> new ContainsMatcher.Builder();
            case DOMAIN -> new DomainMatcher(keys);
            case IP -> new IpMatcher();
            case REGEX -> new RegexMatcher.Builder(ignoreCase);
        };
    }
}
