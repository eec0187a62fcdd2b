package dev.clicksieve.domain.blacklist;

import dev.clicksieve.domain.click.Clicks;
import dev.clicksieve.domain.click.Column;
import dev.clicksieve.domain.click.Stage;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.SafeText;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/**
 * Blocks the clicks whose field matches an entry. Start with {@link #of}.
 *
 * @param exceptions entries of the same kind, for values that are never blocked
 * @param observes counts what it would block, and blocks nothing
 */
public record Blacklist(
        String name,
        String field,
        Origin origin,
        Match match,
        boolean ignoresCase,
        List<String> exceptions,
        boolean observes)
        implements Serializable {

    /** An exact list that is kept in the store, until it is given other entries. */
    public static Blacklist of(String name, String field) {
        return new Blacklist(name, field, new Origin.Stored("UTF-8", ""), Match.EXACT, false, List.of(), false);
    }

    public Blacklist values(String... entries) {
        return from(new Origin.Values(List.of(entries)));
    }

    /** A UTF-8 file with one entry a line, which is read again when it changes. */
    public Blacklist file(String location) {
        return from(new Origin.File(location, "UTF-8", ""));
    }

    /** A rule of your own, in place of entries. */
    public Blacklist rule(Matcher matcher) {
        return from(new Origin.Given(matcher));
    }

    public Blacklist from(Origin value) {
        return new Blacklist(name, field, value, match, ignoresCase, exceptions, observes);
    }

    public Blacklist matching(Match value) {
        return new Blacklist(name, field, origin, value, ignoresCase, exceptions, observes);
    }

    public Blacklist ignoringCase() {
        return new Blacklist(name, field, origin, match, true, exceptions, observes);
    }

    public Blacklist except(String... entries) {
        return new Blacklist(name, field, origin, match, ignoresCase, List.of(entries), observes);
    }

    public Blacklist observing() {
        return new Blacklist(name, field, origin, match, ignoresCase, exceptions, true);
    }

    /** For gathering a version of this list. */
    public Entries newEntries() {
        return match.entries(ignoresCase);
    }

    /** Why this cannot be an entry of the list, if so. */
    public Optional<String> errorIn(String entry) {
        return newEntries().add(match.normalize(entry));
    }

    /** A version of this list with just these entries, which must be valid. */
    public Matcher matcherOf(Collection<String> entries) {
        Entries gathered = newEntries();
        for (String entry : entries) {
            gathered.add(match.normalize(entry)).ifPresent(fault -> {
                throw new IllegalArgumentException(fault);
            });
        }
        return gathered.matcher();
    }

    /** What an entry or value of an exact list is compared as. */
    public String comparedAs(String value) {
        return ignoresCase ? Case.fold(value) : value;
    }

    /** A word of warning about an entry that is valid but will not do what its writer expects. */
    public Optional<String> warningAbout(String entry) {
        return match == Match.EXACT && entry.indexOf('/') > 0 && IpMatcher.isRange(entry)
                ? Optional.of(
                        SafeText.quoted(entry) + " looks like a CIDR range, which only blocks addresses with match: ip")
                : Optional.empty();
    }

    public Stage stage(Clicks clicks, Matcher matcher) {
        Column column = clicks.column(field);
        Matcher excepted = exceptions.isEmpty() ? null : matcherOf(exceptions);
        Supplier<IntPredicate> listed = matcher instanceof ExactMatcher exact && !ignoresCase
                ? exact.inBulk(clicks, column)
                : () -> row -> matcher.matches(column.text(), column.start(row), column.end(row));
        Supplier<IntPredicate> forbidden = excepted == null
                ? listed
                : () -> listed.get().and(row -> !excepted.matches(column.text(), column.start(row), column.end(row)));
        IntFunction<String> entry = row -> matcher.entryFor(column.string(row)).orElse("");
        return observes
                ? () -> clicks.observe(forbidden.get(), name, entry)
                : () -> clicks.block(forbidden.get(), name, entry);
    }
}
