package dev.clicksieve.application.books;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.text.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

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

    private record Warning(String subject, Instant at, String sentence) {}

    Warnings(Notices log) {
        this.log = log;
    }

    /** Oldest first. */
    public static List<String> read(Store store, Instant now) {
        return recent(store.entries(HashNames.WARNINGS), now).stream()
                .map(Warning::sentence)
                .toList();
    }

    public void add(String sentence) {
        if (pending.put(sentence, sentence) == null) {
            log.tell(sentence);
        }
    }

    /** For a warning that is renewed with each batch. Only its first wording goes to the log. */
    void renew(String subject, String sentence) {
        pending.put(subject, sentence);
        if (logged.add(subject)) {
            log.tell(sentence);
        }
    }

    boolean arePending() {
        return !pending.isEmpty();
    }

    void writeTo(Changes changes, Store store, Instant now) {
        if (pending.isEmpty()) {
            return;
        }
        Map<String, String> all = new HashMap<>(store.entries(HashNames.WARNINGS));
        pending.forEach((subject, sentence) -> all.put(subject, Json.write(List.of(now, sentence))));
        changes.drop(HashNames.WARNINGS);
        recent(all, now)
                .forEach(kept ->
                        changes.put(HashNames.WARNINGS, kept.subject(), requireNonNull(all.get(kept.subject()))));
    }

    /** The changes that {@link #writeTo} added to have been applied. */
    void stored() {
        pending.clear();
    }

    private static List<Warning> recent(Map<String, String> stored, Instant now) {
        List<Warning> recent = stored.entrySet().stream()
                .map(entry -> {
                    List<String> cells = Json.readArray(entry.getValue());
                    return new Warning(entry.getKey(), Instant.parse(cells.get(0)), cells.get(1));
                })
                .filter(warning -> warning.at().plus(SHOWN_FOR).isAfter(now))
                .sorted(Comparator.comparing(Warning::at).thenComparing(Warning::subject))
                .toList();
        return recent.subList(Math.max(0, recent.size() - MOST), recent.size());
    }
}
