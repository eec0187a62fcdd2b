package dev.clicksieve.storage.ledger;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Events that may have cost lines, which {@code status} shows for a week. Each is stored with the commit that follows
 * it. A later warning about the same subject replaces the earlier one.
 */
public final class Warnings {
    private static final Duration SHOWN_FOR = Duration.ofDays(7);
    private static final int MOST = 100;

    private final Notices log;
    private final Map<String, String> pending = new LinkedHashMap<>();
    private final Set<String> logged = new HashSet<>();

    record Warning(String subject, Instant at, String sentence) {}

    public Warnings(Notices log) {
        this.log = log;
    }

    /** The warnings of the last week, oldest first. Each has its time, as its cause may have been mended since. */
    public static List<String> read(Store store, Instant now) {
        return recent(stored(store), now).stream()
                .map(warning -> warning.sentence() + " (as of " + warning.at().truncatedTo(ChronoUnit.SECONDS) + ")")
                .toList();
    }

    /** Replaces the warnings about some subjects with those that another store has. */
    public static void replace(Predicate<String> isSubject, Store other, PendingCommit commit) {
        remove(isSubject, commit);
        stored(other).values().stream()
                .filter(warning -> isSubject.test(warning.subject()))
                .forEach(warning -> commit.changes().put(HashNames.WARNINGS, warning.subject(), Json.write(warning)));
    }

    public static void remove(Predicate<String> isSubject, PendingCommit commit) {
        stored(commit.store()).keySet().stream()
                .filter(isSubject)
                .forEach(subject -> commit.changes().remove(HashNames.WARNINGS, subject));
    }

    /** Adds a warning to a commit that no run makes. */
    public static void put(String sentence, Instant now, PendingCommit commit) {
        commit.changes().put(HashNames.WARNINGS, sentence, Json.write(new Warning(sentence, now, sentence)));
    }

    public void add(String sentence) {
        if (pending.put(sentence, sentence) == null) {
            log.tell(sentence);
        }
    }

    /** Replaces the warning about a subject, as happens with each batch. Only its first wording goes to the log. */
    public void renew(String subject, String sentence) {
        pending.put(subject, sentence);
        if (logged.add(subject)) {
            log.tell(sentence);
        }
    }

    public boolean arePending() {
        return !pending.isEmpty();
    }

    public void writeTo(Changes changes, Store store, Instant now) {
        if (pending.isEmpty()) {
            return;
        }
        Map<String, Warning> all = stored(store);
        pending.forEach((subject, sentence) -> all.put(subject, new Warning(subject, now, sentence)));
        changes.drop(HashNames.WARNINGS);
        recent(all, now).forEach(kept -> changes.put(HashNames.WARNINGS, kept.subject(), Json.write(kept)));
    }

    /** Notes that the changes which {@link #writeTo} added to have been applied. */
    public void stored() {
        pending.clear();
    }

    private static Map<String, Warning> stored(Store store) {
        return Reads.records(store, HashNames.WARNINGS, Warning.class);
    }

    private static List<Warning> recent(Map<String, Warning> all, Instant now) {
        List<Warning> recent = all.values().stream()
                .filter(warning -> warning.at().plus(SHOWN_FOR).isAfter(now))
                .sorted(Comparator.comparing(Warning::at).thenComparing(Warning::subject))
                .toList();
        return recent.subList(Math.max(0, recent.size() - MOST), recent.size());
    }
}
