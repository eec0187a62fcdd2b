package dev.clicksieve.adapters.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.rig.SharedRedis;
import dev.clicksieve.testkit.StoreContract;
import org.junit.jupiter.api.Test;

class RedisStoreTest extends StoreContract {
    private final SharedRedis redis = SharedRedis.fresh();

    @Override
    protected Store.Provider provider() {
        return new RedisAddress(redis.url(), "contract");
    }

    @Test
    void aKeyOfAnotherTypeIsFoundBeforeAnythingIsWritten() {
        redis.ask("SET", "clicksieve:{contract}:b", "text");
        try (Store store = provider().open()) {
            assertThatThrownBy(() ->
                            store.apply(Changes.unguarded().put("a", "x", 1).put("b", "x", 1)))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContaining("clicksieve:{contract}:b");
            assertThat(store.has("a")).isFalse();
        }
    }
}
