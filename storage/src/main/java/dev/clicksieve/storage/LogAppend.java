package dev.clicksieve.storage;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.port.Store;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * What one commit does to one {@link ChangeLog}: it adds blocks, and may delete some of the oldest.
 *
 * @param newKeys how many keys the log did not have before
 */
record LogAppend(ChangeLog before, ChangeLog after, List<byte[]> blocks, long newKeys) implements LimitSnapshot.Append {
    /** The field of a hash of logs that says how many keys all its shards have. */
    static final String KEYS = "keys";

    /** The new value of one key, in the logs of one hash. */
    @SuppressWarnings("ArrayRecordComponent") // Entries are never compared.
    record Entry(String hash, HashedKey key, byte[] value) {
        ChangeLog.Name log() {
            return new ChangeLog.Name(hash, key.shard());
        }
    }

    /** Appends entries that do not come from a batch, and so have not been looked up. Each counts as a new key. */
    static void writeEntries(List<Entry> entries, PendingCommit commit) {
        Map<ChangeLog.Name, List<Entry>> byLog = entries.stream().collect(Collectors.groupingBy(Entry::log));
        List<LogAppend> appends = new ArrayList<>();
        ChangeLog.readAll(byLog.keySet(), commit.store()).forEach((name, log) -> {
            LogBlock.Writer writer = new LogBlock.Writer(log.tip());
            List<Entry> ofLog = requireNonNull(byLog.get(name));
            ofLog.forEach(entry -> writer.add(entry.key.high(), entry.key.low(), entry.value, 0, entry.value.length));
            List<byte[]> blocks = writer.finish();
            appends.add(new LogAppend(log, log.with(blocks), blocks, ofLog.size()));
        });
        writeAll(appends, commit);
    }

    static void writeAll(List<LogAppend> appends, PendingCommit commit) {
        Map<String, Long> newKeys = new LinkedHashMap<>();
        for (LogAppend append : appends) {
            append.writeTo(commit);
            newKeys.merge(append.before.name().hash(), append.newKeys, Long::sum);
        }
        Iterator<byte[]> stored =
                keysOf(List.copyOf(newKeys.keySet()), commit.store()).iterator();
        newKeys.forEach((hash, added) -> {
            byte[] keys = stored.next();
            commit.replace(hash, Values.of(KEYS), keys, Values.of(Values.number(keys) + added));
        });
    }

    /** The stored number of keys of each hash. */
    static List<byte[]> keysOf(List<String> hashes, Store store) {
        return store
                .get(hashes.stream()
                        .map(hash -> new Store.Fields(hash, List.of(Values.of(KEYS))))
                        .toList())
                .stream()
                .map(values -> values.get(0))
                .toList();
    }

    @Override
    public long bytes() {
        return blocks.stream().mapToLong(block -> block.length).sum()
                + ChangeLog.FIELD_BYTES * (after.first() - before.first());
    }

    private void writeTo(PendingCommit commit) {
        String hash = before.name().hash();
        LongStream.range(before.first(), after.first())
                .forEach(number -> commit.removeExisting(hash, before.fieldOf(number)));
        for (int i = 0; i < blocks.size(); i++) {
            commit.replace(hash, before.fieldOf(before.next() + i), Store.ABSENT, blocks.get(i));
        }
        commit.replace(
                hash,
                Values.of(before.name().shard()),
                before.isEmpty() ? Store.ABSENT : before.header(),
                after.header());
    }
}
