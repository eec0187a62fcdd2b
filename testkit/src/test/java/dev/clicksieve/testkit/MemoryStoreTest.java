package dev.clicksieve.testkit;

import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.port.Store;

class MemoryStoreTest extends StoreContract {
    private final MemoryStore store = new MemoryStore();

    @Override
    protected Store.Provider provider() {
        return store;
    }
}
