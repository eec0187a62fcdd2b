package dev.clicksieve.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.adapters.redis.RedisAddress;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.testkit.StoreContract;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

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

    @Test
    void resetLeavesOtherPipelinesAndOtherKeys(@TempDir Path folder) {
        redis.ask("SET", "other", "1");
        redis.ask("HSET", "clicksieve:{ads2}:count:c", "a", "1");
        Project project = new Project(folder)
                .pipeline(
                        "{name: ads, source: {files: log}, format: {type: words, fields: [w]}, counts: {c: {by: [w]}}, store: '"
                                + redis.url() + "'}")
                .write("log", "a\n")
                .drain();
        assertThat(redis.ask("HGETALL", "clicksieve:{ads}:count:c")).isEqualTo("a\n1");
        assertThat(project.call("reset").status()).isEqualTo(2);

        project.call("reset", "--yes").succeeded();

        assertThat(redis.ask("KEYS", "*").lines()).containsExactlyInAnyOrder("other", "clicksieve:{ads2}:count:c");
    }
}
