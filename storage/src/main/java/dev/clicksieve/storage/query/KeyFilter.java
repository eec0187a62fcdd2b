package dev.clicksieve.storage.query;

import com.google.common.collect.Sets;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.storage.hashes.Values;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Finds the keys that a selection wants in a hash of a count, and has the store send few others. */
final class KeyFilter {
    /** Up to this many keys are asked for by name. */
    private static final int MOST_NAMED = 10_000;

    private final Count count;
    private final boolean takesEveryKey;
    private final Predicate<List<String>> isWanted;

    /** For each of the count's fields, the values that it may have. None stands for any. */
    private final List<Set<String>> values;

    /** For each field that has a filter, the texts of which a wanted key has one. */
    private final List<List<String>> spellings;

    KeyFilter(Count count, Selection selection) {
        this.count = count;
        this.takesEveryKey = selection.takesEveryKey();
        this.isWanted = selection.filterFor(count);
        this.values = selection.valuesFor(count);
        this.spellings = values.stream()
                .filter(ofField -> !ofField.isEmpty())
                .map(ofField -> ofField.stream().map(this::spellingOf).toList())
                .toList();
    }

    /** Visits each wanted key with its value, as {@link Store#scan} does. */
    void scan(Store store, String hash, Runnable pace, BiConsumer<String, byte[]> visitor) {
        if (namesEachKey()) {
            lookUp(store, hash, visitor);
            return;
        }
        BiConsumer<byte[], byte[]> filtering = (field, value) -> {
            pace.run();
            String key = Values.text(field);
            if (takesEveryKey || (mayBeWanted(key) && isWanted.test(Values.key(count, key)))) {
                visitor.accept(key, value);
            }
        };
        spellings.stream()
                .filter(ofField -> ofField.size() == 1)
                .map(ofField -> ofField.get(0))
                .max(Comparator.comparing(String::length))
                .ifPresentOrElse(text -> store.scanFor(hash, text, filtering), () -> store.scan(hash, filtering));
    }

    private boolean namesEachKey() {
        double keys = values.stream().mapToDouble(Set::size).reduce(1, (some, others) -> some * others);
        return !values.isEmpty() && keys > 0 && keys <= MOST_NAMED;
    }

    private void lookUp(Store store, String hash, BiConsumer<String, byte[]> visitor) {
        List<String> keys = Sets.cartesianProduct(values).stream()
                .filter(isWanted)
                .map(FieldValues::keyText)
                .toList();
        List<byte[]> found = store.get(List.of(
                        new Store.Fields(hash, keys.stream().map(Values::of).toList())))
                .get(0);
        for (int i = 0; i < keys.size(); i++) {
            if (found.get(i).length > 0) {
                visitor.accept(keys.get(i), found.get(i));
            }
        }
    }

    /** It is far quicker than taking the key apart. */
    private boolean mayBeWanted(String key) {
        for (List<String> ofField : spellings) {
            if (ofField.stream().noneMatch(key::contains)) {
                return false;
            }
        }
        return true;
    }

    private String spellingOf(String value) {
        return count.by().size() == 1 ? value : Json.write(value);
    }
}
