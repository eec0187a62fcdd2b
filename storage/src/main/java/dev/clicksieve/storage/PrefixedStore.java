package dev.clicksieve.storage;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The hashes of a store whose names start with a prefix, as a store of their own. It has no streams. */
record PrefixedStore(Store store, String prefix) implements Store {
    record Provider(Store.Provider provider, String prefix) implements Store.Provider {
        @Override
        public Store open() {
            return new PrefixedStore(provider.open(), prefix);
        }

        @Override
        public boolean isShared() {
            return provider.isShared();
        }

        @Override
        public String toString() {
            return provider.toString();
        }
    }

    @Override
    public List<List<byte[]>> get(List<Fields> wanted) {
        return store.get(wanted.stream()
                .map(fields -> new Fields(prefix + fields.hash(), fields.names()))
                .toList());
    }

    @Override
    public Map<String, String> entries(String hash) {
        return store.entries(prefix + hash);
    }

    @Override
    public void scan(String hash, BiConsumer<byte[], byte[]> visitor) {
        store.scan(prefix + hash, visitor);
    }

    @Override
    public boolean has(String hash) {
        return store.has(prefix + hash);
    }

    @Override
    public List<Long> sizes(List<String> hashes) {
        return store.sizes(hashes.stream().map(prefix::concat).toList());
    }

    @Override
    public boolean canLoseHashes() {
        return store.canLoseHashes();
    }

    @Override
    public Set<String> hashes() {
        return store.hashes().stream()
                .filter(hash -> hash.startsWith(prefix))
                .map(hash -> hash.substring(prefix.length()))
                .collect(Collectors.toSet());
    }

    @Override
    public boolean apply(Changes changes) {
        return store.apply(changes.prefixed(prefix));
    }

    @Override
    public void close() {
        store.close();
    }
}
