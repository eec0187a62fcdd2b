package dev.clicksieve.adapters.file.cut;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.adapters.file.LogFolder;
import dev.clicksieve.adapters.file.follow.LayoutTracker;
import dev.clicksieve.adapters.file.mark.FileHead;
import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.format.Format;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.format.Wrapper;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file has the same records wherever it is cut, however it grows, and whether or not it is compressed. */
class RecordCutsTest {
    private static final String CRI = "2024-01-31T10:00:00Z ";
    private static final int LARGE = 3 << 20;

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("clicksieve.seeds", 16));
    }

    /** The file is dated back, so that a drain need not wait for its writer. */
    private void append(byte[] bytes) throws IOException {
        Path log = Files.write(folder.resolve("app.log"), bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        Files.setLastModifiedTime(log, FileTime.from(Instant.now().minus(Duration.ofHours(2))));
    }

    private void append(String text) throws IOException {
        append(text.getBytes(UTF_8));
    }

    private void compressIf(boolean isWanted) throws IOException {
        if (isWanted) {
            new LogFolder(folder).pack("app.log");
            Files.delete(folder.resolve("app.log"));
        }
    }

    private RecordReader reader(Format format, int mostBytes) {
        return new RecordReader(folder, format, new Random(1), mostBytes);
    }

    /** Writes the log in random steps and follows it, and may compress it before its last step is read. */
    private RecordReader readAsItGrows(byte[] log, Format format, Random random) throws IOException {
        RecordReader reader = new RecordReader(folder, format, random, random.nextBoolean() ? 300 : 9000);
        int written = 0;
        for (int step = random.nextInt(6), to; step > 0; step--, written = to) {
            to = Math.max(RandomLog.CSV_HEADER.length(), written + random.nextInt((log.length - written) / 2));
            append(Arrays.copyOfRange(log, written, to));
            reader.follow();
        }
        append(Arrays.copyOfRange(log, written, log.length));
        compressIf(random.nextInt(3) == 0 && (written == 0 || written > 3000));
        return reader.drain();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRunAndARecountGiveEachRecordOnceWithItsLine(int seed) throws IOException {
        Random random = new Random(seed * 7919L);
        RandomLog log = new RandomLog(List.of(RandomLog.Kind.values()).get(seed % 4), random, 200);

        RecordReader reader = readAsItGrows(log.bytes(), log.format, random);

        assertThat(reader.records).isEqualTo(log.expected);
        assertThat(reader.warnings).noneMatch(warning -> warning.contains("went on"));
        assertThat(reader.replay(1).records).isEqualTo(log.expected);
        assertThat(reader.replay(0.5).drain().records).isEqualTo(log.expected);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyJumbleOfQuotesAndBracketsIsReadAsInOnePiece(int seed) throws IOException {
        Random random = new Random(seed * 7919L);
        Format format = List.of(
                        Formats.json(),
                        Formats.csv(),
                        Formats.json(),
                        Formats.csv().withEscapes())
                .get(seed % 4);
        String[] words = seed % 2 == 0
                ? "{|}|[|]|,|\n|\n|\n  |\"n\":|\"n\":1|\"|{\"n\":2}|{\"n\":3}\n|null| |\\|\r\n".split("\\|", -1)
                : "\"|\"\"|,|,|\n|\n|\r\n|a|\\|,\"|\",|1,2,3\n|1,\"|\",3\n".split("\\|", -1);
        String text = RandomLog.CSV_HEADER
                + random.ints(3000, 0, words.length).mapToObj(i -> words[i]).collect(Collectors.joining());
        append(text);
        List<String> inOnePiece = reader(format, Integer.MAX_VALUE).drain().records;
        Files.delete(folder.resolve("app.log"));

        assertThat(readAsItGrows(text.getBytes(ISO_8859_1), format, random).records)
                .hasSizeGreaterThan(100)
                .isEqualTo(inOnePiece);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anArrayOfManyMegabytesOnOneLineLosesOnlyItsElementsThatAreTooLong(boolean isCompressed) throws IOException {
        String some = ("{\"n\":1,\"pad\":\"" + "x".repeat(1000) + "\"},").repeat(1000);
        append("[" + some + "{\"a\":[" + "{\"n\":-1},".repeat(600_000) + "1]},null," + some + "{\"n\":2}]\n{\"n\":3}");
        compressIf(isCompressed);

        List<String> records = reader(Formats.json(), LARGE).drain().records;

        assertThat(records).filteredOn("1: 1"::equals).hasSize(2000);
        assertThat(records)
                .filteredOn(record -> !record.equals("1: 1"))
                .containsExactly("1: too-long", "1: bad-json", "1: 2", "2: 3");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPrettyPrintedObjectThatIsTooLongIsOneReject(boolean isCompressed) throws IOException {
        append("{\n  \"a\": [\n" + "    {\"n\": -1},\n".repeat(100_000) + "  1]\n}\n{\"n\":1}\n");
        compressIf(isCompressed);

        assertThat(reader(Formats.json(), LARGE).drain().records).containsExactly("1: too-long", "100005: 1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aValueMayFillAMebibyteAndAQuoteThatStaysOpenLongerIsAStrayOne(boolean isCompressed) throws IOException {
        String rows = ("0," + "x".repeat(995) + ",1\n").repeat(1000);
        append(RandomLog.CSV_HEADER + "1,\"" + rows + "\",1\n2,\"stray,1\n" + rows + rows + "3,27\",1\n");
        compressIf(isCompressed);

        assertThat(reader(Formats.csv(), LARGE / 4).drain().records)
                .hasSize(2003)
                .startsWith("2: 1", "1003: bad-quote", "1004: 0")
                .endsWith("3004: 3");
    }

    @Test
    void aJoinedLineMayNotPassAMebibyte() throws IOException {
        append((CRI + "stdout P " + "x".repeat(16_384) + "\n").repeat(100) + CRI + "stdout F x\n" + CRI
                + "stdout F 1\n");

        assertThat(reader(Formats.words("n").wrappedIn(Wrapper.CRI), LARGE).drain().records)
                .containsExactly("101: too-long", "102: 1");
    }

    @ParameterizedTest
    @CsvSource({"0.log.20240201-100500, 0.log.20240201-110000", "0.log.10, 0.log.9"})
    void aLineIsJoinedAcrossARotation(String oldest, String older) throws IOException {
        LogFolder logs = new LogFolder(folder);
        logs.append(oldest, List.of(CRI + "stdout F a", CRI + "stdout P b"));
        logs.pack(oldest);
        logs.delete(oldest);
        logs.append(older, List.of(CRI + "stdout F 1", CRI + "stderr P c", CRI + "stdout F d"));
        logs.append("1.log", List.of(CRI + "stderr F other"));
        logs.append("0.log", List.of(CRI + "stdout F e", CRI + "stderr F 2", CRI + "stdout P f"));

        RecordReader reader =
                reader(Formats.words("n").wrappedIn(Wrapper.CRI), 60).drain();

        assertThat(reader.records)
                .containsExactly("1: a", "1: b1", "3: d", "1: other", "1: e", "2: c2", "3: cut-short");
        assertThat(reader.replay(1).records).isEqualTo(reader.records);
    }

    @Test
    void anUnfinishedPieceHoldsNoLineOfTheOtherStreamBack() throws IOException {
        append(CRI + "stderr P 1\n" + CRI + "stdout F 2\n");
        Format format = Formats.words("n").wrappedIn(Wrapper.CRI);

        assertThat(reader(format, 300).follow().records).containsExactly("2: 2");
        assertThat(reader(format, 300).drain().records).containsExactly("1: cut-short", "2: 2");
    }

    @Test
    void theRestOfARecordThatADrainTookUnfinishedIsNoRecordAndARecountReadsItWhole() throws IOException {
        append(RandomLog.CSV_HEADER + "1,a,1\n2,\"begun\n");
        RecordReader reader = reader(Formats.csv(), 300).drain();
        append("-1,inside,1\nended\",1\n3,b,1\n");

        assertThat(reader.drain().records).containsExactly("2: 1", "3: bad-quote", "6: 3");
        assertThat(reader.warnings).singleElement().asString().contains("went on");
        assertThat(reader.replay(1).records).containsExactly("2: 1", "3: 2", "6: 3");
    }

    @Test
    void anArrayThatADrainTookUnfinishedLosesOnlyTheElementThatWasCut() throws IOException {
        append("[{\"n\":1},{\"a\":[{\"n\":-1},");
        RecordReader reader = reader(Formats.json(), 300).drain();
        append("{\"n\":-1}],\"n\":2},{\"n\":3}");
        reader.drain();
        append(",{\"n\":4}]\n{\"n\":5}\n");

        assertThat(reader.drain().records).containsExactly("1: 1", "1: bad-json", "1: 3", "1: 4", "2: 5");
        assertThat(reader.warnings).singleElement().asString().contains("went on");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1,plain,1\n", "\"1\",\"quoted\",\"1\"\n", "{\"n\":1,\"a\":{}}\n"})
    void aLogOfOneLineRecordsIsCutByALookAtTheBytesBeforeTheCut(String line) throws IOException {
        Format format = line.startsWith("{") ? Formats.json() : Formats.csv("n", "note", "price");
        byte[] log = line.repeat((8 << 20) / line.length()).getBytes(UTF_8);
        long[] lowest = {Long.MAX_VALUE};
        Content content = (offset, into, from, length) -> {
            lowest[0] = Math.min(lowest[0], offset);
            System.arraycopy(log, (int) offset, into, from, length);
            return length;
        };
        FileHead head = FileHead.of(
                        content, 0, "log", Pipeline.named("test", format).build(), true)
                .orElseThrow();
        lowest[0] = Long.MAX_VALUE;
        long lineEnd = 400_000L * line.length();

        long cut = new RecordCuts(head, content).next(0, lineEnd - 3, new RecordCuts.Limit(log.length, false));

        assertThat(cut).isEqualTo(lineEnd);
        assertThat(cut - lowest[0]).isLessThan(line.contains("\"") ? 5000 : 1_200_000);
        append(line.repeat(100));
        assertThat(reader(format, 300).drain().slices).isNotEmpty().noneMatch(Slice::isCarried);
    }

    @Test
    void aRecordIsGivenUpOnceTheFileHasGrownForAMinuteWithoutEndingIt() {
        LayoutTracker tracker = new LayoutTracker();
        long second = Duration.ofSeconds(1).toNanos();

        assertThat(List.of(
                        tracker.staysOpen(10, 0),
                        tracker.staysOpen(20, 100 * second),
                        tracker.staysOpen(20, 159 * second),
                        tracker.staysOpen(20, 160 * second)))
                .containsExactly(false, false, false, true);
    }
}
