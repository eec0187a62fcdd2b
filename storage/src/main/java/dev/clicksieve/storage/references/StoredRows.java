package dev.clicksieve.storage.references;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.clicksieve.application.evaluation.VersionedLookup;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.ReferenceFile.Entry;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.reference.NeededColumns;
import dev.clicksieve.domain.table.RowsInForce;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.storage.hashes.Values;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One load of a stored table, as executors look it up. Its values are stored as they were written, and numbers are made
 * plain when they are fetched.
 */
record StoredRows(Store.Provider provider, String hash, List<String> columns, NeededColumns needed)
        implements VersionedLookup {
    /**
     * A marker field, which is not UTF-8 and so cannot be a key. Every look-up reads it, to tell a deleted load from an
     * empty one.
     */
    static final byte[] PRESENT = {(byte) 0xFF};

    /** Another such field, which holds a JSON array of a few keys. It may be absent. */
    static final byte[] SAMPLE_KEYS = {(byte) 0xFE};

    /** Another such field, which holds a JSON array of the rules that the load has applied. It may be absent. */
    static final byte[] LOADED_WITH = {(byte) 0xFD};

    /** Another such field, which holds a dated table's {@link RowsInForce} as JSON. */
    static final byte[] IN_FORCE = {(byte) 0xFC};

    private static final long CACHE_BYTES = 64L << 20;
    private static final int OVERHEAD_BYTES = 150;

    /** The cache of the plain functions, which is shared by the whole JVM. */
    private static final Cache<CacheKey, String> CACHE = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(CACHE_BYTES)
            .<CacheKey, String>weigher((key, row) -> OVERHEAD_BYTES + key.key().length() + row.length())
            .build();

    private record CacheKey(String version, String key) {}

    /** A hash's name includes its load's random version. */
    @Override
    public String version() {
        return hash + needed.numbers() + needed.decimalMark();
    }

    @Override
    public Session open() {
        return open((store, keys) -> {
            Map<String, String> stored = new HashMap<>();
            keys.forEach(key -> stored.computeIfAbsent(key, unused -> CACHE.getIfPresent(new CacheKey(hash, key))));
            Map<String, String> fetched = fetch(
                    store, keys.stream().filter(key -> !stored.containsKey(key)).toList());
            fetched.forEach((key, row) -> CACHE.put(new CacheKey(hash, key), row));
            stored.putAll(fetched);
            return stored;
        });
    }

    @Override
    public Session openUncached() {
        return open(this::fetch);
    }

    /** The reader gives each key's stored row, which is empty text if it has none. */
    private Session open(BiFunction<Store, List<String>, Map<String, String>> reader) {
        UnaryOperator<Entry> withPlainNumbers = needed.rowReader(columns, hash);
        Store store = provider.open();
        return new Session() {
            @Override
            public Map<String, List<String>> rowsOf(Set<String> keys) {
                Map<String, List<String>> rows = new HashMap<>();
                reader.apply(store, List.copyOf(keys)).forEach((key, row) -> {
                    if (!row.isEmpty()) {
                        rows.put(key, withPlainNumbers.apply(decode(key, row)).values());
                    }
                });
                return rows;
            }

            @Override
            public void close() {
                store.close();
            }
        };
    }

    private Map<String, String> fetch(Store store, List<String> keys) {
        if (keys.isEmpty()) {
            return Map.of();
        }
        List<byte[]> fields =
                Stream.concat(keys.stream().map(Values::of), Stream.of(PRESENT)).toList();
        List<byte[]> rows = store.get(List.of(new Store.Fields(hash, fields))).get(0);
        if (rows.get(keys.size()).length == 0) {
            throw new Outage("a table in the store was replaced while a batch was using it");
        }
        return IntStream.range(0, keys.size())
                .boxed()
                .collect(Collectors.toMap(keys::get, i -> Values.text(rows.get(i))));
    }

    static boolean isMarker(byte[] field) {
        return Stream.of(PRESENT, SAMPLE_KEYS, LOADED_WITH, IN_FORCE).anyMatch(marker -> Arrays.equals(marker, field));
    }

    /** A row is stored under its key, as a JSON array of its line number and its values. */
    static String encode(Entry row) {
        return Json.write(
                Stream.concat(Stream.of(row.line()), row.values().stream()).toList());
    }

    static Entry decode(String key, String stored) {
        List<String> parts = Json.readArray(stored);
        return new Entry(key, parts.subList(1, parts.size()), Long.parseLong(parts.get(0)));
    }
}
