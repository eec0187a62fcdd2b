package dev.clicksieve.domain.blacklist;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.web.IpRange;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Blocks the clicks whose field matches an entry. Start with {@link #of}.
 *
 * @param exceptions entries of the same kind, for values that are never blocked
 * @param observes whether the list only counts what it would block
 * @param only a line that fails one of these passes the list untouched
 */
@Api
public record Blacklist(
        String name,
        String field,
        Origin origin,
        Match match,
        boolean ignoresCase,
        List<String> exceptions,
        boolean observes,
        List<Only> only)
        implements Serializable {
    /** Building a trie takes 16 MB for a moment, however few its entries are. */
    private static final Cache<List<Object>, Matcher> SHARED =
            CacheBuilder.newBuilder().maximumSize(100).build();

    /** Starts an exact list that is kept in the store. The other methods give it another origin or kind of match. */
    public static Blacklist of(String name, String field) {
        return new Blacklist(
                name, field, new Origin.Stored("UTF-8", ""), Match.EXACT, false, List.of(), false, List.of());
    }

    /** Starts a list without a field or entries, which blocks every line that passes its conditions. */
    public static Blacklist where(String name, String field, Condition condition) {
        return of(name, "").values().only(field, condition);
    }

    public Blacklist values(String... entries) {
        return from(new Origin.Values(List.of(entries)));
    }

    /** Takes the entries from a UTF-8 file with one entry a line, which is read again when it changes. */
    public Blacklist file(String location) {
        return from(new Origin.File(location, "UTF-8", ""));
    }

    /** Uses a rule of your own in place of entries. */
    public Blacklist rule(Matcher matcher) {
        return from(new Origin.Given(matcher));
    }

    /** Takes the entries from one column of a UTF-8 CSV file with a header. */
    public Blacklist file(String location, String column) {
        return from(new Origin.Column(new Origin.File(location, "UTF-8", ""), column));
    }

    /** Takes the entries from the first column of a JDBC query. It needs the artifact {@code adapters-sql}. */
    public Blacklist sql(String url, String query, Duration refresh) {
        return from(new Origin.Sql(url, query, refresh));
    }

    /** Takes the entries from a Redis set. It needs the artifact {@code adapters-redis}. */
    public Blacklist redis(String address, String key, Duration refresh) {
        return from(new Origin.Redis(address, key, refresh, ""));
    }

    public Blacklist from(Origin value) {
        return new Blacklist(name, field, value, match, ignoresCase, exceptions, observes, only);
    }

    public Blacklist matching(Match value) {
        return new Blacklist(name, field, origin, value, ignoresCase, exceptions, observes, only);
    }

    public Blacklist ignoringCase() {
        return new Blacklist(name, field, origin, match, true, exceptions, observes, only);
    }

    public Blacklist except(String... entries) {
        return new Blacklist(name, field, origin, match, ignoresCase, List.of(entries), observes, only);
    }

    public Blacklist observing() {
        return new Blacklist(name, field, origin, match, ignoresCase, exceptions, true, only);
    }

    /** Applies the list only to the lines whose value of a field passes a test. */
    public Blacklist only(String otherField, Condition condition) {
        List<Only> all = new Only(otherField, condition).appendedTo(only);
        return new Blacklist(name, field, origin, match, ignoresCase, exceptions, observes, all);
    }

    /** Whether it has no field, and blocks by its {@code only} alone. */
    public boolean blocksByConditions() {
        return field.isEmpty();
    }

    /** Every field that the list reads. */
    public List<String> fields() {
        return Stream.concat(Only.fieldsOf(only), Stream.of(field).filter(unused -> !blocksByConditions()))
                .toList();
    }

    /** The key under which the rules hold the list's {@link Matcher}. */
    public String referenceKey() {
        return "list:" + name;
    }

    /** The key under which the rules may hold {@link ListEdits} of the list. */
    public String editsKey() {
        return "edits:" + name;
    }

    /** Starts a version of this list. A list whose entries are found by key keeps them in the given empty set. */
    public Entries newEntries(Set<String> keys) {
        return match.entries(ignoresCase, keys);
    }

    /** Says why this text cannot be an entry of the list, if it cannot. */
    public Optional<String> faultOf(String entry) {
        return match.errorIn(entry);
    }

    /** Builds a version of this list with just these entries, which must be valid. */
    public Matcher matcherOf(Collection<String> entries) {
        return matcherOf(entries, new HashSet<>());
    }

    public Matcher matcherOf(Collection<String> entries, Set<String> keys) {
        return matcherOf(entries, entry -> Entries.NO_END, keys);
    }

    /** Builds a version of this list from valid entries, each with its {@link Entries#add(String, Instant) end}. */
    public Matcher matcherOf(Map<String, Instant> ends) {
        return matcherOf(ends.keySet(), entry -> requireNonNull(ends.get(entry)), new HashSet<>());
    }

    private Matcher matcherOf(Collection<String> entries, Function<String, Instant> endOf, Set<String> keys) {
        Entries gathered = newEntries(keys);
        for (String entry : entries) {
            gathered.add(match.normalize(entry), endOf.apply(entry)).ifPresent(fault -> {
                throw new IllegalArgumentException(fault);
            });
        }
        return gathered.matcher();
    }

    /** Narrows a version of this list, so that it matches none of the list's exceptions. */
    public Matcher withoutExceptions(Matcher entries) {
        return exceptions.isEmpty() ? entries : entries.unless(sharedMatcherOf(exceptions));
    }

    /** For entries that the pipeline itself has, which each part of each batch needs again. */
    Matcher sharedMatcherOf(List<String> entries) {
        return SHARED.asMap().computeIfAbsent(List.of(match, ignoresCase, entries), unused -> matcherOf(entries));
    }

    /** The one spelling of an entry, which is the same for all texts that differ only in what the list ignores. */
    public String comparedAs(String entry) {
        return match.foldsCase(ignoresCase) ? Case.fold(match.normalize(entry)) : match.normalize(entry);
    }

    /** Warns of an entry that is valid, but will not do what its writer expects. */
    public Optional<String> doubtAbout(String entry) {
        return match == Match.EXACT
                        && entry.indexOf('/') > 0
                        && IpRange.parse(entry).isPresent()
                ? Optional.of(
                        SafeText.quoted(entry) + " looks like a CIDR range, which only blocks addresses with match: ip")
                : Optional.empty();
    }
}
