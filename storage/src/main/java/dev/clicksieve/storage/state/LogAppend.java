package dev.clicksieve.storage.state;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Values;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * What one commit does to one {@link ChangeLog}: it adds segments, and may delete some of the oldest.
 *
 * @param newKeys how many keys the log did not have before
 */
record LogAppend(ChangeLog before, ChangeLog after, List<byte[]> segments, long newKeys)
        implements LimitSnapshot.Append {
    /** The field of a hash of logs that says how many keys all its shards have. */
    private static final String KEYS = "keys";

    /** The field of a hash of logs that says about how many bytes all its shards take in the store. */
    private static final String BYTES = "bytes";

    /** A hash that does not record its bytes is taken to have this many for each key. */
    private static final int BYTES_PER_KEY = 32;

    /** The new value of one key, in the logs of one hash. */
    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
    record Entry(String hash, HashedKey key, byte[] value) {
        ChangeLog.Name log() {
            return new ChangeLog.Name(hash, key.shard());
        }
    }

    /** What all the logs of one hash hold together. */
    static final class Size {
        private final byte[] storedKeys;
        private final byte[] storedBytes;

        private Size(byte[] storedKeys, byte[] storedBytes) {
            this.storedKeys = storedKeys;
            this.storedBytes = storedBytes;
        }

        long keys() {
            return Values.number(storedKeys);
        }

        long bytes() {
            return storedBytes.length > 0 ? Values.number(storedBytes) : keys() * BYTES_PER_KEY;
        }

        private void writeAfter(List<LogAppend> appends, String hash, PendingCommit commit) {
            long newKeys = appends.stream().mapToLong(LogAppend::newKeys).sum();
            long growth = appends.stream().mapToLong(LogAppend::growth).sum();
            commit.replace(hash, Values.of(KEYS), storedKeys, Values.of(keys() + newKeys));
            commit.replace(hash, Values.of(BYTES), storedBytes, Values.of(Math.max(0, bytes() + growth)));
        }
    }

    /** Appends entries that do not come from a batch, and so have not been looked up. Each counts as a new key. */
    static void writeEntries(List<Entry> entries, PendingCommit commit) {
        writeEntries(entries, key -> true, commit);
    }

    static void writeEntries(List<Entry> entries, Predicate<HashedKey> isNew, PendingCommit commit) {
        Map<ChangeLog.Name, List<Entry>> byLog = entries.stream().collect(Collectors.groupingBy(Entry::log));
        List<LogAppend> appends = new ArrayList<>();
        ChangeLog.readAll(byLog.keySet(), commit.store()).forEach((name, log) -> {
            Segment.Writer writer = new Segment.Writer(log.tip());
            List<Entry> ofLog = requireNonNull(byLog.get(name));
            ofLog.forEach(entry -> writer.add(entry.key.high(), entry.key.low(), entry.value, 0, entry.value.length));
            List<byte[]> segments = writer.finish();
            appends.add(new LogAppend(
                    log,
                    log.with(segments),
                    segments,
                    ofLog.stream().map(Entry::key).filter(isNew).count()));
        });
        writeAll(appends, commit);
    }

    static void writeAll(List<LogAppend> appends, PendingCommit commit) {
        appends.forEach(append -> append.writeTo(commit));
        Map<String, List<LogAppend>> byHash = appends.stream()
                .collect(Collectors.groupingBy(append -> append.before.name().hash()));
        Iterator<Size> sizes =
                sizesOf(List.copyOf(byHash.keySet()), commit.store()).iterator();
        byHash.forEach((hash, ofHash) -> sizes.next().writeAfter(ofHash, hash, commit));
    }

    /** The stored size of each hash. */
    static List<Size> sizesOf(List<String> hashes, Store store) {
        List<byte[]> fields = List.of(Values.of(KEYS), Values.of(BYTES));
        List<Store.Fields> wanted =
                hashes.stream().map(hash -> new Store.Fields(hash, fields)).toList();
        return store.get(wanted).stream()
                .map(values -> new Size(values.get(0), values.get(1)))
                .toList();
    }

    @Override
    public long bytes() {
        return segments.stream().mapToLong(segment -> segment.length).sum()
                + ChangeLog.FIELD_BYTES * (after.first() - before.first());
    }

    /** How many more bytes the log takes in the store afterwards. */
    private long growth() {
        return after.bytes() - before.bytes() + (before.isEmpty() ? ChangeLog.storedBytesOf(after.header()) : 0);
    }

    private void writeTo(PendingCommit commit) {
        String hash = before.name().hash();
        LongStream.range(before.first(), after.first())
                .forEach(number -> commit.removeExisting(hash, before.fieldOf(number)));
        for (int i = 0; i < segments.size(); i++) {
            commit.replace(hash, before.fieldOf(before.next() + i), Store.ABSENT, segments.get(i));
        }
        byte[] header = before.isEmpty() ? Store.ABSENT : before.header();
        commit.replace(hash, Values.of(before.name().shard()), header, after.header());
    }
}
