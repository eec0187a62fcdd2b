package dev.clicksieve.domain.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.Judged;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.sieve.Pipeline;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdsTest {
    private static final Duration DAY = Duration.ofDays(1);

    private static void assertPlaceholder(String value, boolean expected) {
        byte[] text = ("{" + value + "0").getBytes(UTF_8);
        assertThat(Ids.isPlaceholder(value)).as(value).isEqualTo(expected);
        assertThat(Ids.isPlaceholder(text, 1, text.length - 1)).as(value).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "00000000-0000-0000-0000-000000000000",
                "00000000000000000000000000000000",
                "{00000000-0000-0000-0000-000000000000}",
                "0000-0000",
                "00:00:00:00:00:00",
                "02:00:00:00:00:00",
                "9f89c84a559f573636a47ff8daed0d33",
                "undefined",
                "none",
                "nan",
                "null",
                "(null)",
                "<nil>",
                "N/A",
                "\\N",
                "(not set)",
                "[object Object]"
            })
    void whatClientsSendForNoIdIsAPlaceholderInAnyCase(String value) {
        assertPlaceholder(value, true);
        assertPlaceholder(value.toUpperCase(Locale.ROOT), true);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{gaid}",
                "{ad}",
                "{sub1}",
                "{{ user.id }}",
                "${AUCTION_ID}",
                "#{id}",
                "[IFA]",
                "[%ADID%]",
                "%%ADVERTISING_IDENTIFIER_PLAIN%%",
                "%%PATTERN:uid%%",
                "%DEVICE_ID%",
                "%eaid!",
                "__IDFA__",
                "$IDFA$",
                "$IDFA",
                "$DEVICE_ID",
                "$SUB1",
                "$cookie_uid",
                "##UID##",
                "@@uid@@",
                "<%= id %>",
                "*|UNIQID|*"
            })
    void aMacroThatWasNotFilledInIsAPlaceholderAlsoPercentEncoded(String value) {
        String encoded = URLEncoder.encode(value, UTF_8);

        List.of(value, encoded, URLEncoder.encode(encoded, UTF_8))
                .forEach(spelling -> assertPlaceholder(spelling, true));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0",
                "007",
                "000000",
                "00:00:00",
                "10000000",
                "00000000}",
                "00000000-0000-0000-0000-000000000001",
                "{CA1E0000-0000-4000-8000-000000000001}",
                "[fe80::1]",
                "[17]",
                "[\"a\"]",
                "[US] shoes [exact]",
                "<ann@example.com>",
                "@ann",
                "#sale",
                "$5",
                "_ga1",
                "__x9",
                "nullable",
                "Nancy",
                "$ann",
                "$AB3F9C",
                "unknown",
                "%E4%B8%AD",
                "中"
            })
    void anIdThatOnlyLooksLikeOneStaysAnId(String value) {
        assertPlaceholder(value, false);
    }

    @Test
    void clicksWithAPlaceholderShareNoAllowanceAndAreNoDistinctValue() {
        Pipeline.Builder pipeline = Pipeline.named("test", Formats.csv("user", "ad"))
                .field(DerivedField.of("pair", "user", "ad").joinedWith(":"))
                .limit(Limit.of("by-user", 1, DAY, "user"))
                .limit(Limit.of("by-pair", 1, DAY, "pair"))
                .count(Count.of("users").withDistinct("user"));

        Judged judged = Judged.of(pipeline, "None,7", "None,7", "{uid},7", "{uid},7", "0,7", "0,7");

        assertThat(judged.ledger().blocked()).containsOnlyKeys("by-user");
        assertThat(judged.cells("users")).containsExactly("[] 5 ~1");
    }

    @Test
    void aPlaceholderIsNeverBanned() {
        Limit limit = Limit.of("repeats", 1, DAY, "user").banning("user", DAY);

        assertThat(limit.banValueOf(new LimitKey(0, List.of("undefined")))).isEmpty();
        assertThat(limit.banValueOf(new LimitKey(0, List.of("0")))).contains("0");
    }
}
