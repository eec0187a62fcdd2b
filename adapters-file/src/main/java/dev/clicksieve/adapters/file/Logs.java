package dev.clicksieve.adapters.file;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;

/** Every log that has a mark, indexed so that no question about one file goes through all the others. */
final class Logs {
    private final Map<String, Log> byId = new LinkedHashMap<>();
    private final Map<String, Log> byPath = new HashMap<>();
    private final NavigableMap<String, Set<Log>> byRecords = new TreeMap<>();
    private final Set<Log> lost = new LinkedHashSet<>();
    private final Set<Log> unread = new LinkedHashSet<>();
    private final Map<String, String> changedMarks = new HashMap<>();

    /** What is known of a file stays known if its mark is as the store has it. */
    Logs(Map<String, String> position, Logs before) {
        position.forEach((id, stored) -> {
            if (id.startsWith(FileMark.PREFIX)) {
                Log log = before.byId.get(id);
                FileMark mark = FileMark.parse(stored);
                index(log != null && log.mark.equals(mark) ? log : new Log(id, mark));
            }
        });
    }

    Logs() {}

    List<Log> all() {
        return List.copyOf(byId.values());
    }

    List<Log> lost() {
        return List.copyOf(lost);
    }

    /** Oldest first, which keeps the order of a log and its rotated predecessors. */
    List<Log> unread() {
        return unread.stream()
                .sorted(Comparator.comparingLong(
                                (Log log) -> requireNonNull(log.file).modified())
                        .thenComparing(log -> log.mark.path()))
                .toList();
    }

    boolean has(Log log) {
        return byId.containsKey(log.id);
    }

    Optional<Log> at(String path) {
        return Optional.ofNullable(byPath.get(path));
    }

    List<Log> copiesOf(Log original) {
        return byId.values().stream()
                .filter(log -> log.mark.copyOf().equals(original.id))
                .toList();
    }

    /** The logs whose files' first records may be these, or begin with these. Originals come before copies. */
    List<Log> beginningWith(String records) {
        return byRecords.subMap(records, records + Character.MAX_VALUE).values().stream()
                .flatMap(Set::stream)
                .sorted(Comparator.comparing(Log::isCopy))
                .toList();
    }

    Log add(FileMark mark) {
        Log log = new Log(FileMark.PREFIX + UUID.randomUUID(), mark);
        changedMarks.put(log.id, mark.stored());
        index(log);
        return log;
    }

    /** Every change to a log goes through here. */
    void change(Log log, Runnable change) {
        FileMark before = log.mark;
        unindex(log);
        change.run();
        index(log);
        if (!log.mark.equals(before)) {
            changedMarks.put(log.id, log.mark.stored());
        }
    }

    void remove(Log log) {
        unindex(log);
        byId.remove(log.id);
        changedMarks.put(log.id, "");
    }

    /** The marks that have changed since this was last called. */
    Map<String, String> takeChanges() {
        Map<String, String> taken = Map.copyOf(changedMarks);
        changedMarks.clear();
        return taken;
    }

    private void index(Log log) {
        byId.put(log.id, log);
        if (log.mark.isLost()) {
            lost.add(log);
            return;
        }
        byPath.put(log.mark.path(), log);
        if (log.hasMore) {
            unread.add(log);
        }
        if (!log.records.isEmpty()) {
            byRecords
                    .computeIfAbsent(log.records, unused -> new LinkedHashSet<>())
                    .add(log);
        }
    }

    private void unindex(Log log) {
        lost.remove(log);
        unread.remove(log);
        byPath.remove(log.mark.path(), log);
        byRecords.computeIfPresent(log.records, (unused, alike) -> alike.remove(log) && alike.isEmpty() ? null : alike);
    }
}
