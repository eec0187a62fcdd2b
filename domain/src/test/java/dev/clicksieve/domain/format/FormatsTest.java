package dev.clicksieve.domain.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.Sifted;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.sieve.Pipeline;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormatsTest {
    private static final String PREFIX = "1.2.3.4 - al ice [31/Jan/2024:15:04:05 +0100] ";

    @Test
    void theLastWordTakesTheRestOfTheLine() {
        Sifted sifted = Sifted.of(Formats.words("id", "text"), "ID  Text ", "  1 \t big  data ", "2", "id other");
        assertThat(sifted.words()).containsExactly("1|big  data", "too-few-fields", "id|other");
        assertThat(sifted.details()).containsExactly("has 1 of 2 fields");
    }

    @Test
    void aFormatOfOnesOwnIsAFunction() {
        Format pairs = Formats.of(
                List.of("key", "value"),
                line -> Optional.of(List.of(line.split("=", -1))).filter(unused -> !line.startsWith("#")));
        assertThat(Sifted.of(pairs, "a= 中 ", "b", "#=1").words()).containsExactly("a|中", "malformed", "malformed");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            {"a":{"b":" x\\u4e2d "},"n":1.50} > x中|1.50
            {"a.b":true,"n":null,"z":[{"n":1}]} > true|
            {"a":{"b":[1, {"c":2}]},"n":{"m":1}} > [1, {"c":2}]|{"m":1}
            {"a":7} > |
            [1] > bad-json
            {"n":1} x > bad-json
            {"n":1}{} > bad-json
            {"n": > bad-json
            """)
    void jsonFieldsAreKeysOrDottedPaths(String line, String expected) {
        assertThat(Sifted.of(Formats.json("a.b", "n"), "{\"a\":{\"b\":0},\"n\":0}", line)
                        .words())
                .containsExactly("0|0", expected);
    }

    @Property(seed = "10", tries = 3000)
    void theQuickWayThroughFlatJsonAgreesWithTheFullParser(@ForAll long seed) {
        Random random = new Random(seed);
        String[] values =
                "0~-0~01~-~19.09~1.~.5~1e3~true~false~null~nul~nulll~\"\"~\" a中 longer than a word\"~\"a\\n\"~\"a\tb\"~\"a~[1]~{}~"
                        .split("~", -1);
        String[] joints = ",~,~,~ , ~~,,".split("~", -1);
        StringBuilder line = new StringBuilder("{");
        for (int members = 1 + random.nextInt(3); members > 0; members--) {
            line.append(List.of("\"a\":", "\"b\" : ", "\"c\":", "\"a\":", "\"b\"", "b:")
                            .get(random.nextInt(6)))
                    .append(values[random.nextInt(values.length)]);
            line.append(members > 1 || random.nextInt(9) == 0 ? joints[random.nextInt(joints.length)] : "");
        }
        line.append(random.nextInt(9) > 0 ? "}" : "");

        // A space before the brace sends a line the long way.
        assertThat(Sifted.of(Formats.json("a", "b"), line.toString()).words())
                .as("%s", line)
                .isEqualTo(Sifted.of(Formats.json("a", "b"), " " + line).words());
    }

    @Test
    void aJsonFieldThatALaterBlockLacksIsEmptyThere() {
        String[] lines = IntStream.range(0, 2 * Lines.CAPACITY)
                .mapToObj(i -> i < Lines.CAPACITY ? "{\"n\":1}" : "{}")
                .toArray(String[]::new);
        assertThat(Sifted.of(Pipeline.named("test", Formats.json("n")).count(Count.of("c", "N")), lines)
                        .cells("c"))
                .containsExactly("[1] 2048", "[] 2048");
    }

    @Test
    void jsonNestsUpToItsLimit() {
        IntFunction<String> nested = depth -> "{\"a\":" + "[".repeat(depth - 1) + "]".repeat(depth - 1) + "}";
        assertThat(Sifted.of(Formats.json("x"), nested.apply(64), nested.apply(65))
                        .words())
                .containsExactly("", "too-deep");
    }

    @Test
    void jsonWithoutStatedFieldsShowsThemAll() {
        String longKey = "k".repeat(200);
        assertThat(Sifted.of(
                                Formats.json(),
                                "{\"a\":{\"b\":\" 1\",\"c\":[1,2]},\"d\":null,\"" + longKey + "\":{\"e\":1}}")
                        .clicks()
                        .get(0)
                        .fields())
                .isEqualTo(Map.of("a.b", "1", "a.c", "[1,2]", "d", "", longKey, "{\"e\":1}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            "GET /a b HTTP/1.1" 200 19 > GET|/a b|HTTP/1.1|200|19||
            "GET /" 304 - "http://r/" "say \\"hi\\" \\\\" "extra" 0.5 > GET|/||304|-|http://r/|say "hi" \\
            "\\x16\\x03" 400 0 - - > |\\x16\\x03||400|0|-|-
            "" 400 0 "" "" > |||400|0||
            "GET /\\\\" 200 1 > GET|/\\||200|1||
            "GET /a b/cdefg" 200 1 > GET|/a b/cdefg||200|1||
            """)
    void accessLogsAreCommonOrCombined(String rest, String expected) {
        Sifted sifted = Sifted.of(Formats.accessLog(), PREFIX + rest);
        assertThat(sifted.words()).containsExactly("1.2.3.4|al ice|31/Jan/2024:15:04:05 +0100|" + expected);
        assertThat(sifted.clicks().get(0).time()).isEqualTo("2024-01-31T14:04:05Z");
    }

    @Test
    void brokenAccessLogLinesSayWhatIsMissing() {
        String request = PREFIX + "\"GET / HTTP/1.1\" ";
        assertThat(Sifted.of(
                                Formats.accessLog(),
                                "- - - - - - -",
                                PREFIX,
                                PREFIX + "GET",
                                PREFIX + "\"GET /",
                                request + "200",
                                request + "ok 1",
                                request + "200 -1",
                                request + "200 1 \"-\" \"Mozi")
                        .details())
                .map(detail -> detail.substring(0, 12))
                .containsExactly(
                        "has no [time",
                        "has no \"requ",
                        "has no \"requ",
                        "has no \"requ",
                        "has no statu",
                        "has no statu",
                        "has no statu",
                        "is cut short");
    }

    @Test
    void anAccentThatJsonEscapesIsComposed() {
        assertThat(Sifted.of(Formats.json("name"), "{\"name\": \"e\\u0301\"}").words())
                .containsExactly("é");
    }
}
