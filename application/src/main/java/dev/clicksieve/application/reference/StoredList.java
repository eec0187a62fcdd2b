package dev.clicksieve.application.reference;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.books.Hashes;
import dev.clicksieve.application.books.Values;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Matcher;
import dev.clicksieve.domain.sieve.Sieve;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A blacklist that is kept in the store and edited by command. An edit takes hold at the next batch. */
public final class StoredList {
    private final Blacklist list;
    private final Store store;

    /**
     * An entry, and what its author said of it.
     *
     * @param until on the clock; empty for ever
     */
    public record Listed(String value, Instant added, Optional<Instant> until, String reason) {}

    public StoredList(Blacklist list, Store store) {
        this.list = list;
        this.store = store;
    }

    /** Adds entries, or renews them. Refuses all if one is not valid for the list's kind of match. */
    public void add(List<String> values, Optional<Duration> span, String reason, Instant now) {
        Changes changes = edit(now);
        String stored = Json.write(Json.object("added", now, "until", span.map(now::plus), "reason", reason));
        for (String value : values) {
            list.faultOf(value).ifPresent(fault -> {
                throw new Refusal(fault);
            });
            changes.put(Hashes.entries(list), fieldOf(value), stored);
        }
        store.apply(changes);
    }

    /** Returns the values that were entries. */
    public List<String> remove(List<String> values, Instant now) {
        Changes changes = edit(now);
        Map<String, List<Listed>> listed =
                entries(now).stream().collect(Collectors.groupingBy(entry -> fieldOf(entry.value())));
        List<String> found = values.stream()
                .filter(value -> listed.containsKey(fieldOf(value)))
                .toList();
        found.stream()
                .flatMap(value -> requireNonNull(listed.get(fieldOf(value))).stream())
                .forEach(entry -> changes.remove(Hashes.entries(list), entry.value()));
        if (!found.isEmpty()) {
            store.apply(changes);
        }
        return found;
    }

    /** Those that have not expired, in order. */
    public List<Listed> entries(Instant now) {
        return all().stream().filter(entry -> !hasExpired(entry, now)).toList();
    }

    public Optional<Standing> standing(Instant now) {
        return edition()
                .map(edition -> new Standing(Sieve.keyOf(list), entries(now).size(), edition.changed(), ""));
    }

    <H> Supply<H> supply(Depot<H> depot) {
        return new Supply<>() {
            private Optional<Edition> delivered = Optional.empty();
            private Instant validUntil = Instant.MIN;

            @Override
            public Optional<Delivery<H>> poll(Instant now) {
                Optional<Edition> edition = edition();
                if (edition.equals(delivered) && now.isBefore(validUntil)) {
                    return Optional.empty();
                }
                List<Listed> entries = entries(now);
                for (Optional<Edition> after = edition(); !after.equals(edition); after = edition()) {
                    edition = after;
                    entries = entries(now);
                }
                Matcher matcher = matcherOf(entries);
                delivered = edition;
                validUntil = entries.stream()
                        .flatMap(entry -> entry.until().stream())
                        .min(Comparator.naturalOrder())
                        .orElse(Instant.MAX);
                return Optional.of(new Delivery<>(
                        Map.of(Sieve.keyOf(list), depot.keep(matcher)),
                        entries.size(),
                        edition.map(Edition::changed).orElse(now),
                        List.of()));
            }
        };
    }

    private Matcher matcherOf(List<Listed> entries) {
        try {
            return list.matcherOf(entries.stream().map(Listed::value).toList());
        } catch (IllegalArgumentException e) {
            throw new Refusal(
                    "list " + list.name() + " in the store: " + e.getMessage() + "; take it out with blacklist remove",
                    e);
        }
    }

    /** Each edit also clears away the entries that have expired. */
    private Changes edit(Instant now) {
        var unused = edition();
        Changes changes =
                new Edition(Values.randomId(), now, 0, "", List.of()).writeTo(Changes.unguarded(), Sieve.keyOf(list));
        all().stream()
                .filter(entry -> hasExpired(entry, now))
                .forEach(entry -> changes.remove(Hashes.entries(list), entry.value()));
        return changes;
    }

    private Collection<Listed> all() {
        Map<String, Listed> entries = new TreeMap<>();
        store.scan(Hashes.entries(list), (field, stored) -> {
            Map<String, String> about = Json.readObject(Values.text(stored));
            entries.put(
                    Values.text(field),
                    new Listed(
                            Values.text(field),
                            Instant.parse(Values.member(about, "added")),
                            Optional.ofNullable(about.get("until")).map(Instant::parse),
                            Values.member(about, "reason")));
        });
        return entries.values();
    }

    private Optional<Edition> edition() {
        return Edition.read(store, Sieve.keyOf(list));
    }

    private String fieldOf(String value) {
        String entry = list.match().tidy(value);
        return switch (list.match()) {
            case EXACT -> list.comparedAs(entry);
            case CONTAINS, DOMAIN, IP -> Case.fold(entry);
            case REGEX -> entry;
        };
    }

    private static boolean hasExpired(Listed entry, Instant now) {
        return entry.until().filter(until -> !now.isBefore(until)).isPresent();
    }
}
