package dev.clicksieve.storage.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever has happened to a key map, a task sees the state of its own commit or fails. */
class KeyMapCacheTest {
    private static final ChangeLog.Name LOG = new ChangeLog.Name("usage:once:0", 0);

    @TempDir
    Path folder;

    private final MemoryStore store = new MemoryStore();

    private ChangeLog append(long key, String value) {
        PendingCommit commit = new PendingCommit(null, store, Changes.unguarded(), new HashMap<>());
        LogAppend.writeEntries(
                List.of(new LogAppend.Entry(LOG.hash(), new HashedKey(0, key, key), Values.of(value))), commit);
        store.apply(commit.changes());
        return ChangeLog.readAll(List.of(LOG), store).get(LOG);
    }

    private List<String> valuesIn(KeyMapCache maps, ChangeLog log) {
        return maps.read(
                7,
                log,
                store,
                map -> LongStream.of(1, 2)
                        .mapToObj(key -> Values.text(map.get(key, key)))
                        .toList());
    }

    @Test
    void aMapThatIsBehindReadsOnlyTheNewSegmentsAndLeavesNoFileToDeleteOrDamage() {
        KeyMapCache maps = new KeyMapCache(new PagePool(folder));
        ChangeLog first = append(1, "a");
        assertThat(valuesIn(maps, first)).containsExactly("a", "");

        ChangeLog second = append(2, "b");
        store.apply(Changes.unguarded().remove(LOG.hash(), first.fieldOf(0)));

        assertThat(valuesIn(maps, second)).containsExactly("a", "b");
        assertThat(folder).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void aMapOfAnotherHistoryIsRebuiltThoughItsSegmentsHaveTheSameNumbers(int segmentsSince) {
        KeyMapCache maps = new KeyMapCache(new PagePool(folder));
        append(1, "lost");
        assertThat(valuesIn(maps, append(1, "lost too"))).containsExactly("lost too", "");

        store.apply(Changes.unguarded().drop(LOG.hash()));
        List<ChangeLog> again =
                Stream.generate(() -> append(2, "b")).limit(segmentsSince).toList();

        assertThat(valuesIn(maps, again.get(segmentsSince - 1))).containsExactly("", "b");
    }

    @Test
    void aSlowTaskOfAnEarlierBatchDisturbsNoLaterOne() {
        KeyMapCache maps = new KeyMapCache(new PagePool(folder));
        ChangeLog first = append(1, "a");
        ChangeLog second = append(1, "b");

        assertThat(maps.<List<String>>read(
                        7, first, store, map -> List.of(valuesIn(maps, second).get(0), Values.text(map.get(1, 1)))))
                .containsExactly("b", "a");
        assertThat(valuesIn(maps, second)).containsExactly("b", "");
        assertThat(valuesIn(maps, first)).containsExactly("a", "");
    }

    @Test
    void aDamagedSegmentIsRefusedAndWhatWasReadBeforeItIsNotKept() {
        KeyMapCache maps = new KeyMapCache(new PagePool(folder));
        ChangeLog first = append(1, "a");
        append(1, "b");
        ChangeLog third = append(2, "c");
        store.apply(Changes.unguarded().put(LOG.hash(), third.fieldOf(2), new byte[40]));

        assertThatThrownBy(() -> valuesIn(maps, third))
                .isInstanceOf(Refusal.class)
                .hasMessageContainingAll("usage:once:0", "checksum");
        assertThat(valuesIn(maps, first)).containsExactly("a", "");
    }

    @Test
    void aDiskThatTakesNoFileIsAnOutageThatPasses() throws IOException {
        KeyMapCache maps = new KeyMapCache(new PagePool(folder.resolve("disk")));
        ChangeLog log = append(1, "a");

        assertThatThrownBy(() -> valuesIn(maps, log))
                .isInstanceOf(Outage.class)
                .hasMessageContainingAll("disk", "make room", "java.io.tmpdir");
        Files.createDirectory(folder.resolve("disk"));
        assertThat(valuesIn(maps, log)).containsExactly("a", "");
    }

    @Test
    void aFullDiskTakesThePagesOfIdleMaps() throws IOException {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        KeyMapCache maps = new KeyMapCache(new PagePool(disk));
        ChangeLog log = append(1, "a");
        LongFunction<byte[]> readUnder = seed -> maps.read(seed, log, store, map -> map.get(1, 1));
        // Each of these maps takes one page, so together they fill the first file.
        assertThat(LongStream.range(0, 1 << PagePool.BITS).mapToObj(readUnder)).allMatch(value -> value.length == 1);
        Files.delete(disk);

        assertThatThrownBy(() -> readUnder.apply(-1)).isInstanceOf(Outage.class);
        assertThat(readUnder.apply(-1)).isEqualTo(Values.of("a"));
    }

    @Test
    void aMapIsDroppedOnlyOnceTheOthersHaveLeftItFarBehind() {
        KeyMapCache maps = new KeyMapCache(new PagePool(folder));
        ChangeLog small = append(1, "a");
        assertThat(valuesIn(maps, small)).containsExactly("a", "");
        // From here on the small map cannot be rebuilt.
        store.apply(Changes.unguarded().drop(LOG.hash()));
        ChangeLog mebibyte = append(2, "b".repeat(1 << 20));
        LongFunction<byte[]> readUnder = seed -> maps.read(seed, mebibyte, store, map -> map.get(2, 2));

        assertThat(LongStream.range(100, 130).mapToObj(readUnder)).allMatch(value -> value.length > 0);
        assertThat(valuesIn(maps, small)).containsExactly("a", "");

        assertThat(LongStream.range(200, 280).mapToObj(readUnder)).allMatch(value -> value.length > 0);
        assertThatThrownBy(() -> valuesIn(maps, small)).isInstanceOf(Refusal.class);
    }
}
