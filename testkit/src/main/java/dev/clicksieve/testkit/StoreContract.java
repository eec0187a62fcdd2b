package dev.clicksieve.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Publication;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What every {@link Store} must do. */
@Api
public abstract class StoreContract {
    private final List<Store> opened = new ArrayList<>();

    /** Reaches a store that is empty at the start of each test, and the same one on every call within a test. */
    protected abstract Store.Provider provider();

    @AfterEach
    void closeStores() {
        opened.forEach(Store::close);
    }

    @Test
    void readsAsEmptyBeforeTheFirstWrite() {
        Store store = open();
        assertThat(store.entries("a")).isEmpty();
        assertThat(store.has("a")).isFalse();
        assertThat(values(store, "a", "x", "y")).containsExactly("", "");
        assertThat(store.get(List.of())).isEmpty();
        assertThat(store.hashes()).isEmpty();
    }

    @Test
    void keepsAnyBytesAndShowsThemToOtherConnections() {
        byte[] odd = {0, -1, '\r', '\n'};
        open().apply(Changes.unguarded()
                .put("a", "", "empty")
                .put("a", "中 *'", "old")
                .put("a", "中 *'", "新")
                .put("b:1", odd, odd));

        Store other = open();
        assertThat(other.entries("a")).isEqualTo(Map.of("", "empty", "中 *'", "新"));
        assertThat(other.get(List.of(new Store.Fields("a", List.of()), new Store.Fields("b:1", List.of(odd))))
                        .get(1))
                .containsExactly(odd);
        assertThat(values(other, "a", "none", "")).containsExactly("", "empty");
        assertThat(other.hashes()).containsExactlyInAnyOrder("a", "b:1");
    }

    @Test
    void appendsToAStreamWithinTheGuardAndKeepsItsLatestEntries() {
        Store store = open();
        Assumptions.assumeTrue(store.streams().isPresent(), "this store has no streams");
        Store.Streams streams = store.streams().orElseThrow();
        List<Map<String, String>> entries = IntStream.range(0, 4100)
                .mapToObj(i -> Map.of("n", String.valueOf(i), "中", ""))
                .toList();
        Changes changes = Changes.unguarded();
        entries.forEach(entry -> changes.append("s", entry, 4000));

        streams.verify("s");
        assertThat(store.hashes()).isEmpty();
        store.apply(changes);
        assertThat(store.apply(Changes.guardedBy("a", "x", "other").append("s", Map.of("n", "lost"), 4000)))
                .isFalse();
        assertThat(streams.entries("s")).isEqualTo(entries.subList(100, 4100));
        store.apply(Changes.unguarded().drop("s"));
        assertThat(streams.entries("s")).isEmpty();
    }

    @Test
    void theTailOfAStreamMissesNoEntry() {
        Store store = open();
        Assumptions.assumeTrue(store.streams().isPresent(), "this store has no streams");
        Store.Streams streams = store.streams().orElseThrow();
        store.apply(Changes.unguarded().append("s", Map.of("n", "1"), 9));
        Store.Streams.Tail first = streams.after("s", "");
        store.apply(Changes.unguarded().append("s", Map.of("n", "2"), 9));
        Store.Streams.Tail second = streams.after("s", first.cursor());
        store.apply(Changes.unguarded().drop("s"));

        assertThat(first.entries()).containsExactly(Map.of("n", "1"));
        assertThat(second.entries()).endsWith(Map.of("n", "2"));
        assertThat(streams.after("s", second.cursor()).entries()).isEmpty();
    }

    @Test
    void dropsThenRemovesThenPuts() {
        Store store = open();
        store.apply(Changes.unguarded()
                .put("a", "x", 1)
                .put("b", "x", 1)
                .put("b", "y", 1)
                .put("c", "x", 1));
        store.apply(Changes.unguarded()
                .put("a", "y", 2)
                .drop("a")
                .put("b", "x", 2)
                .remove("b", "x")
                .remove("b", "y")
                .remove("c", "x")
                .drop("none"));

        assertThat(store.entries("a")).isEqualTo(Map.of("y", "2"));
        assertThat(store.entries("b")).isEqualTo(Map.of("x", "2"));
        assertThat(store.has("c")).isFalse();
    }

    @Test
    void changesNothingUnlessTheGuardHolds() {
        Store store = open();
        assertThat(store.apply(Changes.guardedBy("head", "id", "").put("head", "id", "one")))
                .isTrue();
        assertThat(store.apply(Changes.guardedBy("head", "id", "").put("a", "x", 1)))
                .isFalse();
        assertThat(store.apply(
                        Changes.guardedBy("head", "id", "two").drop("head").put("a", "x", 1)))
                .isFalse();
        assertThat(store.hashes()).containsExactly("head");
        assertThat(store.apply(Changes.guardedBy("head", "id", "one").put("a", "x", 1)))
                .isTrue();
    }

    @Test
    void renamesHashesOverOthersOnlyIfEveryGuardHolds() {
        Store store = open();
        Assumptions.assumeTrue(store.canSwap(), "this store cannot swap hashes");
        store.apply(Changes.unguarded()
                .put("old", "x", 1)
                .put("old", "y", 1)
                .put("new", "x", 2)
                .put("lock", "id", "one"));
        Function<String, Changes> swap = id -> Changes.guardedBy("head", "id", "")
                .alsoGuardedBy(new Changes.Guard("lock", "id", id))
                .put("old", "z", 3)
                .rename("new", "old");

        assertThat(store.apply(swap.apply("two"))).isFalse();
        assertThat(store.hashes()).containsExactlyInAnyOrder("old", "new", "lock");
        assertThat(store.apply(swap.apply("one"))).isTrue();
        assertThat(store.entries("old")).isEqualTo(Map.of("x", "2", "z", "3"));
        assertThat(store.has("new")).isFalse();
    }

    @ParameterizedTest
    @EnumSource
    void writesAUsersKeyOnlyWhileItHasTheExpectedSize(Publication.Type type) {
        Store store = open();
        Assumptions.assumeTrue(store.userKeys().isPresent(), "this store has no keys of the user's");
        String key = Changes.userKey("top");
        Supplier<Changes> create =
                () -> withRow(Changes.unguarded(), key, type, "1", "1").expecting(key, new Changes.Size(type, 0));
        store.userKeys().orElseThrow().verify("top", type);

        assertThat(List.of(store.apply(create.get()), store.apply(create.get().put("a", "x", 1))))
                .containsExactly(true, false);
        assertThat(store.hashes()).isEmpty();

        store.apply(Changes.unguarded().rename(key, Changes.userKey("other")));
        assertThat(store.userKeys().orElseThrow().sizes(List.of(key, Changes.userKey("other")), type))
                .containsExactly(0L, 1L);
    }

    @ParameterizedTest
    @EnumSource
    void givesEveryRowOfAUsersKeyOnSomePage(Publication.Type type) {
        Store store = open();
        Assumptions.assumeTrue(store.userKeys().isPresent(), "this store has no keys of the user's");
        String key = Changes.userKey("top");
        Map<String, String> rows = IntStream.range(0, 5000)
                .boxed()
                .collect(Collectors.toMap(row -> "é" + row, row -> String.valueOf(row * 1_000_000_000L)));
        Changes changes = Changes.unguarded();
        rows.forEach((row, clicks) -> withRow(changes, key, type, row, clicks));
        store.apply(changes);

        Map<String, String> found = new HashMap<>();
        String cursor = "";
        do {
            Store.UserKeys.Page page = store.userKeys().orElseThrow().page(key, type, cursor);
            found.putAll(page.rows());
            cursor = page.next();
        } while (!cursor.isEmpty());

        assertThat(found).isEqualTo(rows);
    }

    @Test
    void racingWritersNeverLoseAnUpdate() {
        List<CompletableFuture<Void>> writers = Stream.of(open(), open(), open())
                .map(store -> CompletableFuture.runAsync(() -> increment(store, 40), work -> new Thread(work).start()))
                .toList();
        writers.forEach(CompletableFuture::join);

        assertThat(values(open(), "head", "n")).containsExactly("120");
    }

    @Test
    void readsAndScansALargeHashWhole() {
        String[] fields = IntStream.range(0, 12_345).mapToObj(String::valueOf).toArray(String[]::new);
        Changes changes = Changes.unguarded();
        Arrays.stream(fields).forEach(field -> changes.put("large", field, field));
        Store store = open();
        store.apply(changes);

        Set<String> scanned = new HashSet<>();
        store.scan("large", (field, value) -> scanned.add(new String(value, UTF_8)));
        assertThat(scanned).isEqualTo(Set.of(fields));
        assertThat(store.sizes(List.of("none", "large"))).containsExactly(0L, 12_345L);
        assertThat(values(store, "large", fields)).isEqualTo(List.of(fields));
    }

    @Test
    void aScanForTextFindsEachFieldThatHasIt() {
        Store store = open();
        List<String> texts = List.of("a*", "?", "[b]", "\\", "%", "中", "");
        Changes changes = Changes.unguarded();
        texts.forEach(text -> changes.put("h", "x" + text + "y", "1"));
        store.apply(changes);

        for (String text : texts) {
            List<String> found = new ArrayList<>();
            store.scanFor("h", text, (field, value) -> found.add(new String(field, UTF_8)));
            assertThat(found).contains("x" + text + "y");
        }
    }

    @Test
    void carriesAWholePipelineAcrossRuns() {
        Pipeline pipeline = Pipeline.named("contract", Formats.csv("user", "price"))
                .limit(Limit.of("twice", 2, Duration.ofDays(1), "user"))
                .count(Count.of("all").summing("price").withDistinct("user"))
                .build();
        String[] lines =
                IntStream.range(0, 9000).mapToObj(i -> "u" + i % 3000 + ",0.01").toArray(String[]::new);
        for (int from : List.of(0, 4500)) {
            try (TestDriver driver = TestDriver.of(Job.of(pipeline, provider()), Instant.EPOCH)) {
                driver.send(Arrays.copyOfRange(lines, from, from + 4500));
            }
        }

        try (TestDriver inMemory = TestDriver.of(pipeline, Instant.EPOCH);
                Results stored = new Results(Job.of(pipeline, provider()))) {
            inMemory.send(lines);
            assertThat(stored.rows("all")).isEqualTo(inMemory.rows("all"));
            assertThat(stored.rows("all").get(0).sum()).contains(new BigDecimal("60.00"));
            assertThat(stored.status().ledger().blocked()).containsEntry("twice", 3000L);
        }
    }

    private static Changes withRow(Changes changes, String key, Publication.Type type, String row, String clicks) {
        return type == Publication.Type.HASH
                ? changes.put(key, row, clicks)
                : changes.score(key, row.getBytes(UTF_8), clicks.getBytes(UTF_8));
    }

    /** Adds one to a number, again and again, each time guarded by the value that it has read. */
    private static void increment(Store store, int times) {
        for (int done = 0; done < times; ) {
            String seen = values(store, "head", "n").get(0);
            Changes next = Changes.guardedBy("head", "n", seen).put("head", "n", Integer.parseInt("0" + seen) + 1);
            done += store.apply(next) ? 1 : 0;
        }
    }

    private Store open() {
        opened.add(provider().open());
        return opened.get(opened.size() - 1);
    }

    private static List<String> values(Store store, String hash, String... fields) {
        List<byte[]> names =
                Stream.of(fields).map(field -> field.getBytes(UTF_8)).toList();
        return store.get(List.of(new Store.Fields(hash, names))).get(0).stream()
                .map(value -> new String(value, UTF_8))
                .toList();
    }
}
