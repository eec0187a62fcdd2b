package dev.clicksieve.domain.field;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.Judged;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.sieve.ConfigError;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.DecimalMark;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DerivedFieldTest {
    private static final DerivedField FIELD = DerivedField.of("field", "input");

    private static String valueOf(DerivedField field, String... inputs) {
        List<String> from =
                IntStream.range(0, inputs.length).mapToObj(String::valueOf).toList();
        return new DerivedField(field.name(), from, field.derivation(), field.map(), field.fallback(), field.only())
                .compile(name -> DecimalMark.POINT)
                .apply(name -> Optional.of(inputs[from.indexOf(name)]));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
/c?ad=7&kw=red+shoes%21 > red shoes!
http://a.example/c?kw=boots&kw=sandals > boots
/c?oldkw=hats&k%77=boots#reviews > boots
/c?ad=7#top&kw=boots > ''
/c#top?kw=boots > ''
/c?kw&kw=boots > ''
/kw=boots > ''
next=http://a.example/?kw=no&kw=yes > yes
?kw=c%2B%2B%26%3D > c++&=
?kw=%2541 > %41
?kw=50%+%zz%2 > 50% %zz%2
?kw=caf%C3%A9%F0%9F%98%80 > café😀
?kw=cafe%CC%81 > café
?kw=caf%E9%C3%20%C0%80 > caf%E9%C3 %C0%80
- > ''
""")
    void aParameterIsTheFirstOfItsNameAndIsDecodedOnce(String url, String expected) {
        assertThat(valueOf(FIELD.param("kw"), url)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
https://u:p@WWW.Shop.co.uk.:8443/a+b%20c%3F?x=/y#z > /a+b c? > www.shop.co.uk > shop.co.uk
https://example.org?next=https://example.net/ > / > example.org > example.org
http://me.github.io/x|{y} > /x|{y} > me.github.io > me.github.io
http://a.b.unlisted/ > / > a.b.unlisted > b.unlisted
http://co.uk/ > / > co.uk > ''
http://[2001:DB8::1]:80/a > /a > 2001:db8::1 > ''
http://192.0.2.1/ > / > 192.0.2.1 > ''
www.example.com:80 > '' > www.example.com > example.com
/sale?from=http://a.example > /sale > '' > ''
not a url > '' > '' > ''
- > '' > '' > ''
""")
    void aUrlHasAPathAHostAndADomain(String url, String path, String host, String domain) {
        assertThat(Stream.of(Take.URL_PATH, Take.HOST, Take.DOMAIN).map(take -> valueOf(FIELD.take(take), url)))
                .containsExactly(path, host, domain);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
- > 192.0.2.5 > 192.0.2.5
192.0.2.66, 192.0.2.5 > 10.0.0.2 > 192.0.2.5
192.0.2.66 > 192.0.2.5 > 192.0.2.5
127.0.0.1,192.0.2.5:4711,198.51.100.7 > ::1 > 192.0.2.5
unknown, [2001:DB8::7]:443 > unix: > 2001:db8::7
::ffff:192.0.2.5 > ::ffff:10.0.0.2 > 192.0.2.5
10.8.0.14, 10.0.0.2 > 127.0.0.1 > 10.8.0.14
192.0.2.66, unknown > 10.0.0.2 > 10.0.0.2
            192.0.2.66 > pool-7.example > ''
            - > - > ''
""")
    void theClientIsTheRightmostAddressThatIsNoTrustedProxy(String forwardedFor, String peer, String client) {
        assertThat(valueOf(FIELD.clientIp("198.51.100.0/24"), forwardedFor, peer))
                .isEqualTo(client);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:121.0) Gecko/20100101 Firefox/121.0 > Firefox|Windows|desktop
Mozilla/5.0 (iPhone; CPU iPhone OS 17_2 like Mac OS X) AppleWebKit/605.1.15 Version/17.2 Mobile/15E148 Safari/604.1 > Mobile Safari|iOS|mobile
Mozilla/5.0 (iPad; CPU OS 12_2 like Mac OS X) AppleWebKit/605.1.15 Version/12.1 Mobile/15E148 Safari/604.1 > Mobile Safari|iOS|tablet
Mozilla/5.0 (Linux; Android 13; SM-X700) AppleWebKit/537.36 Chrome/120.0.0.0 Safari/537.36 > Chrome|Android|tablet
Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html) > Googlebot||bot
curl/8.5.0 > curl||other
- > ||
""")
    void anAgentNamesABrowserASystemAndAKindOfDevice(String agent, String expected) {
        assertThat(Stream.of(Take.BROWSER, Take.OS, Take.DEVICE)
                        .map(take -> valueOf(FIELD.take(take), agent))
                        .collect(Collectors.joining("|")))
                .isEqualTo(expected);
    }

    @Test
    void onlyTheBeginningOfAHugeAgentIsRead() {
        assertThat(valueOf(FIELD.take(Take.BROWSER), "x ".repeat(500_000) + "Firefox/121.0"))
                .isEmpty();
    }

    @Test
    void inputsAreChosenJoinedAndThenMapped() {
        assertThat(valueOf(FIELD.take(Take.LOWER), "", "-", "AB", "c")).isEqualTo("ab");
        assertThat(valueOf(FIELD.regex("id(\\d+)|none"), "x id12 id34")).isEqualTo("12");
        assertThat(valueOf(FIELD.regex("id(\\d+)|none"), "none")).isEmpty();
        assertThat(List.of(valueOf(FIELD.joinedWith(":"), "a", "7"), valueOf(FIELD.joinedWith(":"), "a", "-")))
                .containsExactly("a:7", "");
        assertThat(valueOf(FIELD.orElse("nobody"), "-")).isEqualTo("nobody");
        assertThat(Stream.of("/c", "/x", "-", "")
                        .map(path -> valueOf(
                                FIELD.mapping(Map.of("/c", "click", "-", "")).orElse("none"), path)))
                .containsExactly("click", "/x", "none", "none");
    }

    @Test
    void rulesTablesAndFieldsUseEachOtherInAnyOrder() {
        Pipeline.Builder pipeline = Pipeline.named("test", Formats.csv("url"))
                .field(DerivedField.of("owner", "ad.campaign").take(Take.LOWER).orElse("nobody"))
                .table(Judged.table("ad", "ad_id", List.of("campaign"), "7,WINTER"))
                .field(DerivedField.of("ad_id", "url").param("ad"))
                .field(DerivedField.of("at", "url").param("t"))
                .time("at", ZoneOffset.UTC);

        assertThat(Judged.of(pipeline, "?ad=7&t=2024-01-31", "?ad=8&t=2024-01-31", "?ad=7")
                        .words())
                .containsExactly(
                        "?ad=7&t=2024-01-31|winter|7|2024-01-31|WINTER",
                        "?ad=8&t=2024-01-31|nobody|8|2024-01-31|unknown",
                        "bad-time");
    }

    @Test
    void aFieldThatCannotWorkIsAnErrorAtItsPlace() {
        Pipeline.Builder pipeline = Pipeline.named("test", Formats.csv("url"))
                .field(DerivedField.of("url", "url"))
                .field(DerivedField.of("key", "t.column"))
                .table(Table.of("t", "key"))
                .field(DerivedField.of("_rule", "url"))
                .field(DerivedField.of("group", "url").regex("a"))
                .field(DerivedField.of("client", "url").clientIp("cdn"))
                .field(DerivedField.of("typo", "uri"));

        assertThat(pipeline.validate().getError().map(ConfigError::path))
                .containsExactly(
                        "fields.url",
                        "fields.key",
                        "fields._rule",
                        "fields.group",
                        "fields.client",
                        "fields.typo",
                        "tables.t.field");
    }
}
