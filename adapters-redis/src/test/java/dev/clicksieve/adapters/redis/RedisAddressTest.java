package dev.clicksieve.adapters.redis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedisAddressTest {
    @Test
    void anAddressIsShownWithoutItsPassword() {
        RedisAddress address = new RedisAddress("redis://app:s3cr@t+%@one,[::1]:7/3?sentinel=main", "ads");

        assertThat(List.of(address.user, address.password, address.database)).containsExactly("app", "s3cr@t+%", 3);
        assertThat(address).hasToString("Redis main behind the Sentinels at one:26379,[::1]:7");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "redis:/:s3cr@host",
                "redis://:s3cr@host:99999",
                "redis://:s3cr@host?s3cr=1",
                "redis://:s3cr@host?ca=ca.pem"
            })
    void aWrongAddressIsRefusedWithoutQuotingIt(String url) {
        assertThatThrownBy(() -> new RedisAddress(url, "ads"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageNotContaining("s3cr");
    }
}
