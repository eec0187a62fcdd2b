package dev.clicksieve.storage.counts;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Sketch;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The sketches of a measure's rows. A row's latest values wait in a small sketch of their own, in the same hash, and are
 * folded into the row's sketch once they are many. So a commit that adds a few values does not read and write 16 KiB.
 */
public final class StoredSketches {
    private static final int MOST_WAITING_BYTES = 1024;

    /** The field of the waiting values is the row's own after this byte, which never occurs in UTF-8. */
    private static final byte WAITING = (byte) 0xFF;

    private final PendingCommit commit;
    private final Map<Row, Sketch> due = new HashMap<>();
    private long bytes;

    private record Row(String hash, String key) {}

    StoredSketches(PendingCommit commit) {
        this.commit = commit;
    }

    /**
     * Does what {@link Store#get} does for the totals of some rows, and gives each sketch whole.
     *
     * @param isSketch is given the index of each request
     */
    public static List<List<byte[]>> get(List<Store.Fields> wanted, IntPredicate isSketch, Store store) {
        int[] sketches = IntStream.range(0, wanted.size()).filter(isSketch).toArray();
        Stream<Store.Fields> waiting = IntStream.of(sketches)
                .mapToObj(wanted::get)
                .map(rows -> new Store.Fields(rows.hash(), waitingFields(rows.names())));
        List<List<byte[]>> stored =
                store.get(Stream.concat(wanted.stream(), waiting).toList());
        List<List<byte[]>> whole = new ArrayList<>(stored.subList(0, wanted.size()));
        for (int nth = 0; nth < sketches.length; nth++) {
            List<byte[]> folded = whole.get(sketches[nth]);
            List<byte[]> latest = stored.get(wanted.size() + nth);
            whole.set(
                    sketches[nth],
                    IntStream.range(0, folded.size())
                            .mapToObj(row -> union(folded.get(row), latest.get(row)))
                            .toList());
        }
        return whole;
    }

    static List<byte[]> waitingFields(List<byte[]> fields) {
        return fields.stream().map(StoredSketches::waitingField).toList();
    }

    /** Adds values to a row, given those that wait there. It returns those that wait afterwards. */
    byte[] add(String hash, byte[] field, byte[] waiting, Sketch values) {
        if (values.bytes() == 0) {
            return waiting;
        }
        bytes += waiting.length;
        Sketch all = Sketch.fromBytes(waiting).plus(values);
        if (all.bytes() <= MOST_WAITING_BYTES) {
            byte[] after = all.toBytes();
            commit.replace(hash, waitingField(field), waiting, after);
            return after;
        }
        due.put(new Row(hash, Values.text(field)), all);
        if (waiting.length > 0) {
            commit.removeExisting(hash, waitingField(field));
        }
        return Store.ABSENT;
    }

    /** Folds the values that have become many into their sketches. Returns how many stored bytes the commit has touched. */
    long fold() {
        Reads.values(commit.store(), due.keySet(), Row::hash, row -> Values.of(row.key))
                .forEach((row, before) -> {
                    bytes += before.length;
                    Sketch after = Sketch.fromBytes(before).plus(requireNonNull(due.get(row)));
                    commit.replace(row.hash, Values.of(row.key), before, after.toBytes());
                });
        return bytes;
    }

    private static byte[] waitingField(byte[] field) {
        return ByteBuffer.allocate(1 + field.length).put(WAITING).put(field).array();
    }

    private static byte[] union(byte[] some, byte[] others) {
        return Sketch.fromBytes(some).plus(Sketch.fromBytes(others)).toBytes();
    }
}
