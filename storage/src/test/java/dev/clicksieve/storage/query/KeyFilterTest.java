package dev.clicksieve.storage.query;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.storage.hashes.StoreView;
import dev.clicksieve.storage.hashes.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.BiConsumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class KeyFilterTest {
    private static final List<String> VALUES = List.of("a", "ab", "", "a\"", "\\", ",", "中", "a\tb", "\",\"");

    /** It leaves out all that it may. */
    private record Strict(Store store) implements StoreView {
        @Override
        public void scanFor(String hash, String text, BiConsumer<byte[], byte[]> visitor) {
            scan(hash, (field, value) -> {
                if (Values.text(field).contains(text)) {
                    visitor.accept(field, value);
                }
            });
        }
    }

    @Property(seed = "27", tries = 200)
    void itFindsTheKeysThatTheSelectionWants(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> fields = List.of("x", "y", "z").subList(0, 1 + random.nextInt(3));
        Count count = Count.of("c", fields.toArray(String[]::new));
        List<List<String>> keys = Lists.cartesianProduct(Collections.nCopies(fields.size(), VALUES)).stream()
                .filter(key -> random.nextInt(4) > 0)
                .toList();
        Changes changes = Changes.unguarded();
        keys.forEach(key -> changes.put("h", FieldValues.keyText(key), "1"));
        Store store = new Strict(new MemoryStore());
        store.apply(changes);
        Selection selection = Selection.ALL;
        for (int filters = random.nextInt(5); filters > 0; filters--) {
            selection = selection.where(
                    fields.get(random.nextInt(fields.size())), VALUES.get(random.nextInt(VALUES.size())));
        }

        List<String> found = new ArrayList<>();
        new KeyFilter(count, selection).scan(store, "h", () -> {}, (key, value) -> found.add(key));

        assertThat(found)
                .containsExactlyInAnyOrderElementsOf(keys.stream()
                        .filter(selection.filterFor(count))
                        .map(FieldValues::keyText)
                        .toList());
    }
}
