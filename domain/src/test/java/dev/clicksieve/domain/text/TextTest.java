package dev.clicksieve.domain.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TextTest {
    @Property(seed = "1", tries = 60)
    void aDictionaryNumbersStringsAsAMapWould(@ForAll long seed) {
        Random random = new Random(seed);
        int longest = 1 + random.nextInt(40);
        Supplier<String> strings = () -> "x".repeat(random.nextInt(longest))
                + "\0".repeat(random.nextInt(2))
                + (random.nextBoolean() ? "" : random.nextInt(900));
        Dictionary dictionary = new Dictionary();
        Map<String, Integer> model = new HashMap<>();
        for (int i = random.nextBoolean() ? 1 : random.nextInt(3000); i > 0; i--) {
            String key = strings.get();
            assertThat(dictionary.add(key)).isEqualTo(model.computeIfAbsent(key, unused -> model.size()));
        }
        List<String> asked = Stream.concat(
                        model.keySet().stream().limit(100),
                        Stream.generate(strings).limit(300))
                .toList();
        byte[] text = String.join("", asked).getBytes(UTF_8);
        int[] ends = new int[asked.size()];
        int[] starts = new int[asked.size()];
        for (int row = 0; row < asked.size(); row++) {
            starts[row] = row == 0 ? 0 : ends[row - 1];
            ends[row] = starts[row] + asked.get(row).length();
        }
        BulkFinder finder = new BulkFinder(asked.size());
        finder.find(
                dictionary, text, starts, ends, IntStream.range(0, asked.size()).toArray(), asked.size());

        for (int row = 0; row < asked.size(); row++) {
            int expected = model.getOrDefault(asked.get(row), Dictionary.MISSING);
            assertThat(dictionary.find(text, starts[row], ends[row])).isEqualTo(expected);
            assertThat(finder.idOf(row)).isEqualTo(expected);
        }
        model.forEach((key, id) -> assertThat(dictionary.string(id)).isEqualTo(key));
        assertThat(dictionary.textBytes())
                .isEqualTo(String.join("", model.keySet()).length());
    }

    @Test
    void aLargeDictionaryTellsApartStringsWhoseHashesNearlyAgree() {
        Dictionary dictionary = new Dictionary();
        IntStream.range(0, 300_000).forEach(i -> dictionary.add(String.valueOf(1_000_000 + 2 * i)));
        byte[] text = IntStream.range(0, 600_000)
                .mapToObj(i -> String.valueOf(1_000_000 + i))
                .collect(Collectors.joining())
                .getBytes(UTF_8);
        int[] rows = IntStream.range(0, 600_000).toArray();
        BulkFinder finder = new BulkFinder(rows.length);
        finder.find(
                dictionary,
                text,
                Arrays.stream(rows).map(i -> 7 * i).toArray(),
                Arrays.stream(rows).map(i -> 7 * i + 7).toArray(),
                rows,
                rows.length);

        assertThat(Arrays.stream(rows).filter(i -> finder.idOf(i) != (i % 2 == 0 ? i / 2 : -1)))
                .isEmpty();
    }

    @Property(seed = "2", tries = 500)
    void bytesAreFoundAsALoopWouldFindThem(@ForAll byte[] text, @ForAll byte value) {
        int from = text.length / 3;
        int to = text.length - text.length / 4;
        assertThat(Bytes.find(text, from, to, value))
                .isEqualTo(IntStream.range(from, to)
                        .filter(i -> text[i] == value)
                        .findFirst()
                        .orElse(to));
        assertThat(Bytes.isAscii(text, from, to))
                .isEqualTo(IntStream.range(from, to).allMatch(i -> text[i] >= 0));
    }

    @Test
    void eightDigitsAreANumberAndAnythingElseIsNot() {
        assertThat(Bytes.digits(Bytes.word("09182736".getBytes(UTF_8), 0))).isEqualTo(9_182_736);
        for (int value = 0; value < 256; value++) {
            for (int at = 0; at < 8; at++) {
                byte[] text = "90909090".getBytes(UTF_8);
                text[at] = (byte) value;
                assertThat(Bytes.digits(Bytes.word(text, 0)) >= 0).isEqualTo(value >= '0' && value <= '9');
            }
        }
    }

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
