package dev.clicksieve.engine.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.web.IpAddress;
import java.text.Normalizer;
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

class BytesTest {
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
        byte[] text = Bytes.padded(String.join("", asked).getBytes(UTF_8));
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
        byte[] text = Bytes.padded(IntStream.range(0, 600_000)
                .mapToObj(i -> String.valueOf(1_000_000 + i))
                .collect(Collectors.joining())
                .getBytes(UTF_8));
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
        assertThat(Bytes.afterLast(Bytes.padded(text), from, to, value))
                .isEqualTo(IntStream.range(from, to)
                                .filter(i -> text[i] == value)
                                .max()
                                .orElse(from - 1)
                        + 1);
        byte bound = (byte) (value & 0x7F);
        assertThat(Bytes.findFirstBelow(text, from, to, bound))
                .isEqualTo(IntStream.range(from, to)
                        .filter(i -> text[i] < bound)
                        .findFirst()
                        .orElse(to));
    }

    @Test
    void textThatIsSaidToBeComposedIsValidAndComposedAfterAnyLetter() {
        List<String> said = IntStream.range(0x80, 0x10000)
                .filter(c -> !Character.isSurrogate((char) c))
                .mapToObj(Character::toString)
                .filter(text -> Utf8.isComposed(text.getBytes(UTF_8), 0, text.getBytes(UTF_8).length))
                .toList();

        assertThat(said).contains("é", "中", "€").doesNotContain("\u0301", "\uFEFF", "\uFFFD");
        for (String before : List.of("e", "\u1100", "\uAC00", "\u304B", "\u0438")) {
            assertThat(said).allMatch(text -> Normalizer.isNormalized(before + text, Normalizer.Form.NFC));
        }
        assertThat(Stream.of("\u00C3", "\u00C0\u0080", "\u00E0\u0083\u00A9", "\u00E4\u00B8x", "\u00A9"))
                .noneMatch(bytes -> Utf8.isComposed(bytes.getBytes(ISO_8859_1), 0, bytes.length()));
    }

    @Property(seed = "3", tries = 2000)
    void digitsAndDotsAreToldFromTheBytesAroundThem(@ForAll long seed) {
        Random random = new Random(seed);
        String text = random.ints(random.nextInt(20), 0, 100)
                .mapToObj(draw ->
                        "-/: ®°0459.".substring(draw < 6 ? draw : 6 + draw % 5).substring(0, 1))
                .collect(Collectors.joining());
        byte[] bytes = ("x" + text + "xxxxxxxx").getBytes(UTF_8);

        assertThat(Bytes.hasOnlyDigitsAndDots(bytes, 1, bytes.length - Bytes.SPARE))
                .isEqualTo(text.matches("[0-9.]*"));
    }

    @Property(seed = "13", tries = 20)
    void anAddressIsReadOnlyInItsUsualSpellingWhateverCameBefore(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> pieces =
                List.of("0", "7", "10", "99", "199", "255", "256", "00", "01", "1000", "", "1:", "/", "é", "1.1");
        AddressReader read = new AddressReader();
        for (int i = 0; i < 3000; i++) {
            String text = Stream.generate(() -> pieces.get(random.nextInt(random.nextInt(4) == 0 ? pieces.size() : 6)))
                    .limit(random.nextInt(8) == 0 ? random.nextInt(4) : 4)
                    .collect(Collectors.joining("."));
            byte[] bytes = (text + ".1.1.1.1").getBytes(UTF_8);

            assertThat(
                            read.read(bytes, 0, bytes.length - Bytes.SPARE)
                                    ? Optional.of(new IpAddress(read.high, read.low))
                                    : Optional.empty())
                    .isEqualTo(IpAddress.parse(text)
                            .filter(address -> address.toString().equals(text)));
        }
    }
}
