package dev.clicksieve.domain.field;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetworkTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            32 | 64  | 203.0.113.5            | 203.0.113.5
            32 | 64  | ::ffff:203.0.113.5     | 203.0.113.5
            32 | 64  | [2001:DB8:1:2::9]:443  | 2001:db8:1:2::/64
            24 | 48  | 203.0.113.5:80         | 203.0.113.0/24
            23 | 47  | 2001:db8:3:2:ffff::1   | 2001:db8:2::/47
            0  | 128 | 203.0.113.5            | 0.0.0.0/0
            0  | 128 | 2001:db8:0:0:0:0:0:1   | 2001:db8::1
            32 | 64  | unknown                | ''
            """)
    void anAddressGivesItsNetworkInOneSpelling(int ipv4Bits, int ipv6Bits, String address, String network) {
        assertThat(new Derivation.Network(ipv4Bits, ipv6Bits).compile().apply(address))
                .isEqualTo(network);
    }

    @Test
    void moreBitsThanAnAddressHasAreRefused() {
        assertThat(new Derivation.Network(64, 32).errors())
                .singleElement()
                .asString()
                .contains("0 to 32 for IPv4");
    }
}
