package dev.clicksieve.domain.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IpRangeTest {
    @ParameterizedTest
    @CsvSource({
        "1.2.3.4:80, 1.2.3.4",
        "::ffff:1.2.3.4, 1.2.3.4",
        "[2001:DB8:0::1]:443, 2001:db8::1",
        "2001:db8::1:80, 2001:db8::1:80",
        "fe80::1%eth0, fe80::1"
    })
    void anAddressHasOneSpelling(String written, String usual) {
        assertThat(IpAddress.parse(written).orElseThrow()).hasToString(usual);
    }

    @Property(seed = "31", tries = 200)
    void thePrefixesOfARangeCoverItWithoutAGapOrAnOverlap(@ForAll long seed) {
        Random random = new Random(seed);
        List<IpAddress> ends = Stream.generate(() ->
                        new IpAddress(random.nextLong() >> random.nextInt(64), random.nextLong() >> random.nextInt(64)))
                .limit(2)
                .sorted()
                .toList();

        IpAddress expected = ends.get(0);
        for (IpRange.Prefix prefix : new IpRange(ends.get(0), ends.get(1)).prefixes()) {
            assertThat(List.of(prefix.first(), expected.firstOfPrefix(prefix.length())))
                    .containsOnly(expected);
            expected = expected.lastOfPrefix(prefix.length()).next();
        }
        assertThat(expected).isEqualTo(ends.get(1).next());
    }
}
