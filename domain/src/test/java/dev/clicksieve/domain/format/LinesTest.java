package dev.clicksieve.domain.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.domain.Sifted;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinesTest {
    private static final Format WHOLE_LINE = Formats.words("text");
    private static final Pipeline PIPELINE = Pipeline.named("test", WHOLE_LINE).build();

    private static Sifted read(byte[] bytes, int piece) {
        return Sifted.of(PIPELINE, new Sifted.Log(bytes, WHOLE_LINE.layout().orElseThrow(), 1000, piece));
    }

    @Property(seed = "3", tries = 25)
    void linesAndTheirOffsetsAreTheSameHoweverTheBytesArrive(@ForAll long seed) {
        Random random = new Random(seed);
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        List<String> expected = new ArrayList<>();
        int lines = random.nextInt(6000);
        for (int i = 0; i < lines; i++) {
            String line = random.nextInt(9) == 0
                    ? ""
                    : (random.nextInt(4) == 0 ? "中" : "x")
                            .repeat(1 + random.nextInt(random.nextInt(900) == 0 ? 90_000 : 9));
            if (!line.isEmpty()) {
                expected.add((1000 + log.size()) + " " + line);
            }
            log.writeBytes((line + (random.nextBoolean() ? "\n" : "\r\n")).getBytes(UTF_8));
        }

        Sifted sifted = read(log.toByteArray(), 1 + random.nextInt(100_000));

        assertThat(sifted.fates().stream()
                        .map(fate -> fate.place().offset() + " "
                                + ((Fate.Counted) fate).click().line())
                        .toList())
                .isEqualTo(expected);
        assertThat(sifted.sieved().reads().get(0).lines()).isEqualTo(lines);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5_000_000})
    void aLineOverOneMebibyteIsRejectedAndTheNextIsRead(int excess) {
        String longest = "x".repeat(LineSink.MAX_LINE_BYTES);
        Sifted sifted = read((longest + "\r\n" + longest + "y".repeat(excess) + "\nnext").getBytes(UTF_8), 70_000);

        assertThat(sifted.words()).containsExactly(longest, "too-long", "next");
        assertThat(sifted.fates().get(2).place()).isEqualTo(new Place("log", 1003 + 2L * longest.length() + excess));
        assertThat(sifted.sieved().reads().get(0).rejects()).singleElement().satisfies(reject -> {
            assertThat(reject.where()).isEqualTo("log:2");
            assertThat(reject.line()).hasSize(256);
            assertThat(reject.numbered(0).where()).isEqualTo("log at offset " + (1002 + longest.length()));
        });
    }

    @Test
    void bytesThatAreNotInTheEncodingRejectOnlyTheirLine() {
        Sifted sifted =
                read(new byte[] {'a', '\n', (byte) 0xE4, (byte) 0xB8, '\n', 'b', '\n', (byte) 0xC0, (byte) 0x80}, 9);
        assertThat(sifted.words()).containsExactly("a", "bad-encoding", "b", "bad-encoding");
    }

    @Test
    void accentsAreTheSameHoweverTheyAreTyped() {
        Pipeline.Builder pipeline = Pipeline.named("test", Formats.csv("a", "b"))
                .blacklist(Blacklist.of("list", "b").values("a\u0301"));
        assertThat(Sifted.of(pipeline, "e\u0301,x", "é,y", "x,á").words()).containsExactly("é|x", "é|y", "list: á");
    }

    @Test
    void aByteOrderMarkIsNoPartOfALine() {
        assertThat(Sifted.of(WHOLE_LINE, "\uFEFFa", "\uFEFF ", " \t").words()).containsExactly("a");
    }

    @Test
    void aLineThatItsSenderLeftUnfinishedIsRejected() {
        assertThat(Sifted.of(WHOLE_LINE, "half\u0018").fates())
                .containsExactly(new Fate.Rejected(
                        new Place("log", 0), "half", Reason.CUT_SHORT, "the sender left in the middle of the line"));
    }

    @Test
    void gbkIsDecodedBeforeItIsSplit() {
        Charset gbk = Charset.forName("GBK");
        Pipeline pipeline = Pipeline.named("test", Formats.csv().separator('|').encoding(gbk))
                .count(Count.of("c", "渠道"))
                .build();
        // The second byte of 亅 is that of a bar.
        assertThat(Sifted.of(pipeline, Sifted.Log.of(pipeline, "用户|渠道\n亅|微博\n".getBytes(gbk)))
                        .words())
                .containsExactly("亅|微博");
    }

    @Test
    void messagesAreLinesAtTheirOwnOffsets() {
        List<String> seen = new ArrayList<>();
        LineCutter cutter = new LineCutter(
                WHOLE_LINE.layout().orElseThrow(),
                0,
                new Lines(),
                lines -> IntStream.range(0, lines.size())
                        .forEach(row -> seen.add(lines.offset(row) + " "
                                + (lines.rejection(row) == null
                                        ? lines.string(row)
                                        : lines.rejection(row).reason()))));
        cutter.message("a\nb中\n".getBytes(UTF_8), 7);
        cutter.message("x".repeat(3_000_000).getBytes(UTF_8), 8);
        cutter.message(new byte[] {-1}, 9);
        IntStream.range(0, 5000)
                .forEach(i -> cutter.message(("line " + i).repeat(5).getBytes(UTF_8), 10));

        assertThat(cutter.finish()).isEqualTo(5004);
        assertThat(seen)
                .hasSize(5004)
                .startsWith("7 a", "7 b中", "8 TOO_LONG", "9 BAD_ENCODING")
                .endsWith("10 " + "line 4999".repeat(5));
    }

    @Test
    void filesWithoutUsableLineEndsAreNamedAsSuch() {
        assertThat(Formats.unreadable("a\rb\r".getBytes(UTF_8)).orElseThrow()).contains("CR alone");
        assertThat(Formats.unreadable("a".getBytes(java.nio.charset.StandardCharsets.UTF_16))
                        .orElseThrow())
                .contains("UTF-16");
        assertThat(Stream.of("a\r", "a\rb\n", "", "a")
                        .flatMap(head -> Formats.unreadable(head.getBytes(UTF_8)).stream()))
                .isEmpty();
        assertThatThrownBy(() -> Formats.json().encoding(StandardCharsets.UTF_16LE))
                .hasMessageContaining("convert it");
        assertThat(Formats.json().encoding(ISO_8859_1).encoding()).isEqualTo(ISO_8859_1);
    }

    @Test
    void nulPaddingIsNoPartOfAnyValue() {
        Sifted sifted = Sifted.of(
                Formats.words("word"),
                "\0".repeat(3_000_000) + "first",
                "second\0\0",
                "\0\0\0",
                "\0中",
                "to\0\0rn",
                "last\n\0\0");

        assertThat(sifted.words()).containsExactly("first", "second", "中", "cut-short", "last");
        assertThat(sifted.fates().get(0).place().offset()).isEqualTo(3_000_000);
    }

    @Test
    void aJsonObjectOverSeveralLinesOfAMessageIsOneRecord() {
        List<String> records = new ArrayList<>();
        LineCutter cutter = new LineCutter(
                Formats.json(),
                0,
                new Lines(),
                block ->
                        IntStream.range(0, block.size()).mapToObj(block::string).forEach(records::add));
        Stream.of("{\r\n\"a\":\n{\"b\":1}\n}\n", "{\"c\":1}\n{\"d\":2}", "{\"cut\":1,\n{\"e\":3}")
                .forEach(message -> cutter.message(message.getBytes(UTF_8), 0));
        cutter.finish();

        assertThat(records)
                .containsExactly("{  \"a\": {\"b\":1} } ", "{\"c\":1}", "{\"d\":2}", "{\"cut\":1,", "{\"e\":3}");
    }
}
