package dev.clicksieve.storage;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeRule;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Records which counts have missed lines, because those were read while the pipeline lacked the count or one of its measures. */
final class MissedLines {
    /** The field that holds when a count last missed a line, in epoch milliseconds. */
    private static final String MISSED = "missed:";

    /** The field that holds how many lines had been read when a count or measure left the pipeline. */
    private static final String ABSENT = "absent:";

    private final Map<String, String> extents;
    private final Set<String> defined;
    private final long read;
    private final long lastCommit;

    MissedLines(Store store) {
        extents = store.entries(HashNames.EXTENTS);
        defined = store.entries(HashNames.DEFINITIONS).keySet();
        read = StoredLedger.read(store).read();
        lastCommit = Head.read(store).map(Head::outputMillis).orElse(0L);
    }

    /** Whether the window that starts here may lack lines. No line that was missed can have a time more than a day after its commit. */
    boolean isPartial(Count count, long start) {
        return lastMissed(count)
                .filter(millis -> start
                        <= Instant.ofEpochMilli(millis)
                                .plus(TimeRule.FURTHEST_AHEAD)
                                .getEpochSecond())
                .isPresent();
    }

    /** Notes which counts and measures a run has. It belongs in the commit that stores their definitions. */
    void writeTo(Changes changes, Pipeline pipeline) {
        List<String> present = pipeline.counts().stream()
                .flatMap(count -> StoredDefinitions.namesOf(count).stream())
                .toList();
        pipeline.counts()
                .forEach(count -> lastMissed(count)
                        .ifPresent(millis -> changes.put(HashNames.EXTENTS, MISSED + count.name(), millis)));
        for (String name :
                defined.stream().filter(StoredDefinitions::isOfACount).toList()) {
            boolean wasAbsent = extents.containsKey(ABSENT + name);
            if (wasAbsent && present.contains(name)) {
                changes.remove(HashNames.EXTENTS, ABSENT + name);
            } else if (!wasAbsent && !present.contains(name)) {
                changes.put(HashNames.EXTENTS, ABSENT + name, read);
            }
        }
    }

    private Optional<Long> lastMissed(Count count) {
        return StoredDefinitions.namesOf(count).stream().anyMatch(name -> linesReadWith(name) < read)
                ? Optional.of(lastCommit)
                : Optional.ofNullable(extents.get(MISSED + count.name())).map(Long::valueOf);
    }

    /** How many lines had been read when the pipeline last had this count or measure. */
    private long linesReadWith(String name) {
        return defined.contains(name)
                ? Optional.ofNullable(extents.get(ABSENT + name))
                        .map(Long::valueOf)
                        .orElse(read)
                : 0;
    }
}
