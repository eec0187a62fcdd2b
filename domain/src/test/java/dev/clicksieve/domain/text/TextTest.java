package dev.clicksieve.domain.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TextTest {
    @Test
    void trimmingTakesOnlyWhiteSpace() {
        assertThat(FieldValues.normalize(" \t\r\n a b\u000B ")).isEqualTo("a b");
        assertThat(FieldValues.normalize("\b中\u000E")).isEqualTo("\b中\u000E");
    }

    @Test
    void jsonKeepsOrderAndLeavesOutWhatIsEmpty() {
        assertThat(Json.write(Json.object(
                        "b",
                        List.of(1, true, "\"中"),
                        "none",
                        Optional.empty(),
                        "a",
                        Optional.of(Map.of("x", Instant.EPOCH)),
                        "zone",
                        ZoneId.of("Europe/Berlin"))))
                .isEqualTo(
                        "{\"b\":[1,true,\"\\\"中\"],\"a\":{\"x\":\"1970-01-01T00:00:00Z\"},\"zone\":\"Europe/Berlin\"}");
        assertThat(Json.readArray("[1,\"a\"]")).containsExactly("1", "a");
        assertThat(Json.readObject("{\"a\":1,\"b\":\"c\"}")).isEqualTo(Map.of("a", "1", "b", "c"));
    }

    @Test
    void aNumberHasTheCommasThatAFormatterGivesIt() {
        for (long value : new long[] {0, 7, -999, 1000, -1000, 123_456, -123_456, Long.MIN_VALUE, Long.MAX_VALUE}) {
            assertThat(SafeText.number(value)).isEqualTo(String.format(Locale.ROOT, "%,d", value));
        }
    }

    @Test
    void textIsShownWithoutSteeringTheTerminal() {
        assertThat(SafeText.printable("a\u001B[2J\t中\u009B")).isEqualTo("a\\u001b[2J\t中\\u009b");
        assertThat(IntStream.range(0x2000, 0x2100)
                        .filter(c -> SafeText.printable(Character.toString(c)).length() > 1))
                .containsExactly(0x202A, 0x202B, 0x202C, 0x202D, 0x202E, 0x2066, 0x2067, 0x2068, 0x2069);
        assertThat(List.of(SafeText.excerpt("abc", 3), SafeText.excerpt("abcd", 3), SafeText.excerpt("a😀b", 2)))
                .containsExactly("abc", "abc…", "a…");
        assertThat(List.of(
                        SafeText.number(1_234_567),
                        SafeText.bytes(999),
                        SafeText.bytes(1000),
                        SafeText.bytes(2_500_000)))
                .containsExactly("1,234,567", "999 B", "1.0 kB", "2.5 MB");
    }

    @Test
    void caseIsFoldedTheSameInEveryPartOfAWord() {
        assertThat(Case.fold("@AZ[ΟΔΟΣ οδος É")).isEqualTo("@az[οδοσ οδοσ é");
        assertThat(Stream.of("id", "ID", "Id", "x").map(name -> Case.indexOf(List.of("ID", "id"), name)))
                .containsExactly(1, 0, 0, -1);
    }
}
