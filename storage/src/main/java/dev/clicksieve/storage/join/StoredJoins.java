package dev.clicksieve.storage.join;

import dev.clicksieve.application.join.JoinChanges;
import dev.clicksieve.application.join.JoinsProgress;
import dev.clicksieve.application.join.WaitingLine;
import dev.clicksieve.application.join.WaitingLines;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The progress of the joins is one JSON value. Each waiting line is a field of another hash, under its number. */
public final class StoredJoins {
    private static final String PROGRESS = "progress";

    private StoredJoins() {}

    public static JoinsProgress progressIn(Store store) {
        String json = Reads.text(store, HashNames.JOINS, PROGRESS);
        return json.isEmpty() ? JoinsProgress.NONE : Json.read(json, JoinsProgress.class);
    }

    public static WaitingLines read(Pipeline pipeline, Store store) {
        Map<Boolean, List<WaitingLine>> byStray = all(pipeline, store).stream()
                .collect(Collectors.partitioningBy(
                        WaitingCodec.Read::isStray, Collectors.mapping(WaitingCodec.Read::line, Collectors.toList())));
        return new WaitingLines(
                pipeline.joins(),
                progressIn(store),
                byStray.getOrDefault(false, List.of()),
                byStray.getOrDefault(true, List.of()));
    }

    /** The waiting lines of some times, each as its id and its time. */
    public static Set<List<Long>> waitingIn(TimeSpan times, Pipeline pipeline, Store store) {
        return all(pipeline, store).stream()
                .map(read -> read.line().line())
                .filter(line -> times.contains(Math.floorDiv(line.millis(), 1000)))
                .map(line -> List.of(line.id(), line.millis()))
                .collect(Collectors.toSet());
    }

    public static void write(Pipeline pipeline, JoinChanges changes, PendingCommit commit) {
        changes.removed().forEach(line -> commit.removeExisting(HashNames.WAITING, Values.of(line.number())));
        if (!changes.added().isEmpty()) {
            WaitingCodec codec = new WaitingCodec(pipeline);
            changes.added()
                    .forEach(line -> commit.replace(
                            HashNames.WAITING, Values.of(line.number()), Store.ABSENT, codec.write(line)));
        }
        if (!changes.after().equals(changes.before())) {
            write(changes.after(), commit.changes());
        }
    }

    public static void write(JoinsProgress progress, Changes changes) {
        changes.put(HashNames.JOINS, PROGRESS, Json.write(progress));
    }

    /** A scan may visit a field twice. */
    private static Collection<WaitingCodec.Read> all(Pipeline pipeline, Store store) {
        WaitingCodec codec = new WaitingCodec(pipeline);
        Map<Long, WaitingCodec.Read> byNumber = new TreeMap<>();
        store.scan(
                HashNames.WAITING,
                (field, value) -> byNumber.put(Values.number(field), codec.read(Values.number(field), value)));
        return byNumber.values();
    }
}
