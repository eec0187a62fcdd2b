package dev.clicksieve.adapters.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.SharedRedis;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RedisLinkTest {
    @TempDir
    Path folder;

    @Test
    void aPassingErrorIsAnOutage() {
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder, "rename-command HSET \"\"");
                Store store = new RedisAddress(redis.url(), "model").open()) {
            assertThatThrownBy(() -> store.apply(Changes.unguarded().put("a", "x", 1)))
                    .isInstanceOf(Outage.class)
                    .hasMessageContaining("ERR");
        }
    }

    @Test
    void aConnectionThatTheServerClosedForBeingIdleIsMadeAgain() {
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder, "timeout 1");
                Store store = new RedisAddress(redis.url(), "model").open()) {
            store.apply(Changes.unguarded().put("a", "x", 1));
            Rig.until(
                    "the server has closed it",
                    () -> redis.ask("CLIENT", "LIST").lines().count() == 1);

            assertThat(store.has("a")).isTrue();
        }
    }
}
