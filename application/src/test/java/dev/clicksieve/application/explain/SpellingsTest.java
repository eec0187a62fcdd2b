package dev.clicksieve.application.explain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.field.Take;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.sieve.Pipeline;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingsTest {
    private static final Pipeline PIPELINE = Pipeline.named("shop", Formats.words("ip", "user", "referrer", "agent"))
            .field(DerivedField.of("client", "ip").clientIp())
            .field(DerivedField.of("network", "client").network(24, 64).orElse("unknown"))
            .field(DerivedField.of("login", "user").take(Take.LOWER))
            .field(DerivedField.of("site", "referrer").take(Take.DOMAIN))
            .field(DerivedField.of("device", "agent").take(Take.DEVICE))
            .build();

    @ParameterizedTest
    @CsvSource({
        "client, 2001:DB8:0::1, 2001:db8::1",
        "network, 203.0.113.9, 203.0.113.0/24",
        "network, 2001:DB8::1, 2001:db8::/64",
        "login, Mallory, mallory",
        "site, https://WWW.Example.com/news, example.com"
    })
    void aValueIsAlsoSoughtAsItsFieldHoldsIt(String field, String typed, String held) {
        assertThat(new Spellings(PIPELINE.fieldGraph()).of(field, typed))
                .startsWith(typed)
                .endsWith(held);
    }

    @ParameterizedTest
    @CsvSource({"user, Mallory", "network, mallory", "device, curl/8.0"})
    void noOtherValueIsMadeUp(String field, String typed) {
        assertThat(new Spellings(PIPELINE.fieldGraph()).of(field, typed)).containsExactly(typed);
    }
}
