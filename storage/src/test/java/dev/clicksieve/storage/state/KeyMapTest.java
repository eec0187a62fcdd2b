package dev.clicksieve.storage.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.port.Store;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KeyMapTest {
    @Property(seed = "15", tries = 40)
    void holdsWhatAMapWouldThroughGrowthAndValuesOfAnyLength(@ForAll long seed) {
        Random random = new Random(seed);
        List<Long> keys = random.longs(1 + random.nextInt(3000)).boxed().toList();
        KeyMap map = new KeyMap(POOL, random.nextInt(64));
        Map<Long, byte[]> model = new HashMap<>();
        Segment.Writer writer = new Segment.Writer(0);
        for (int puts = random.nextInt(10_000); puts > 0; puts--) {
            long key = keys.get(random.nextInt(keys.size()));
            byte[] value = new byte[random.nextInt(random.nextInt(20) == 0 ? 600 : 12)];
            random.nextBytes(value);
            // Many keys share the half of the hash that chooses their slot.
            writer.add(key & -1L << 54, key, value, 0, value.length);
            model.put(key, value);
        }

        writer.finish().forEach(map::putAll);

        assertThat(keys)
                .allMatch(key -> Arrays.equals(map.get(key & -1L << 54, key), model.getOrDefault(key, Store.ABSENT)));
        assertThat(map.entryBytes())
                .isEqualTo(model.values().stream()
                        .filter(value -> value.length > 0)
                        .mapToLong(value -> Segment.entryBytes(value.length))
                        .sum());
        map.clear();
    }

    /** Each try gets the pages that the one before has given back. */
    private static final PagePool POOL = new PagePool(Path.of(System.getProperty("java.io.tmpdir")));
}
