package dev.clicksieve.domain.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.domain.Judged;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimeTest {
    private static final ZoneId SHANGHAI = ZoneId.of("Asia/Shanghai");

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
            1706713445 > 2024-01-31T15:04:05Z
            999999999.2509 > 2001-09-09T01:46:39.250Z
            1706713445123 > 2024-01-31T15:04:05.123Z
            1706713445123.9 > 2024-01-31T15:04:05.123Z
            315532800000 > 1980-01-01T00:00:00Z
            1706713445123456 > 2024-01-31T15:04:05.123Z
            1706713445123456789 > 2024-01-31T15:04:05.123Z
            2024-01-31T15:04:05Z > 2024-01-31T15:04:05Z
            2024-01-31 15:04:05.442536+00:00 > 2024-01-31T15:04:05.442Z
            2024-01-31t15:04:05,5-0330 > 2024-01-31T18:34:05.500Z
            2024-01-31T15:04+01:00[Europe/Paris] > 2024-01-31T14:04:00Z
            2024-01-31 15:04:05 UTC > 2024-01-31T15:04:05Z
            2024-01-31 23:59:59 GMT+18 > 2024-01-31T05:59:59Z
            20240131T150405Z > 2024-01-31T15:04:05Z
            20240131T1504 > 2024-01-31T07:04:00Z
            2017-11-07 9:30 > 2017-11-07T01:30:00Z
            2024/2/29 > 2024-02-28T16:00:00Z
            2024.12.01 12:05 AM > 2024-11-30T16:05:00Z
            2024/01/01 1:05:00 pm Z > 2024-01-01T13:05:00Z
            1 DEC 2024 > 2024-11-30T16:00:00Z
            Sat, 31 Dec 2016 18:30:00 GMT > 2016-12-31T18:30:00Z
            Sun, 1 Jan 2017 00:30:00 +0100 > 2016-12-31T23:30:00Z
            Tue, 05 Mar 2024 08:30:00 EST > 2024-03-05T13:30:00Z
            2024-01-31 10:00 CST > 2024-01-31T02:00:00Z
            2024-01-31 1:05\u202FPM > 2024-01-31T05:05:00Z
            2016-12-31T23:59:60.5Z > 2016-12-31T23:59:59.500Z
            2017-01-01T05:29:60+05:30 > 2016-12-31T23:59:59Z
            31/Jan/2024:00:00:00 -0700 > 2024-01-31T07:00:00Z
            """)
    void readsEverySpellingWithOneMeaning(String text, Instant expected) {
        assertThat(TimeReader.ofAnySpelling(SHANGHAI).read(text)).contains(expected);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "-",
                "03/04/2024",
                "45322",
                "20240131",
                "202401311504",
                "2024",
                "1706713445x",
                "170671344512x",
                "1706713445123456x",
                "9999999999999999999",
                "2023-02-29",
                "2024-13-01",
                "2024-00-01",
                "2024-01-00",
                "0000-01-01",
                "2024-01",
                "2024-01-31 24:00",
                "2024-01-31 10:60",
                "2024-01-31 10:00:60",
                "2024-01-31 10",
                "2024-01-31 10:5",
                "2024-01-31 13:00 pm",
                "2024-01-31 0:00 am",
                "2024-01-31 10:00 IST",
                "2016-12-31T23:59:61Z",
                "Sat, ",
                "Day, 31 Dec 2016",
                "2024-01-31 10:00+19",
                "2024-01-31 10:00+01:60",
                "2024-01-31 10:00Zx",
                "2024-01-31x",
                "31 Foo 2024",
                "31 Jan 24",
                "2024-01-31 10:00+"
            })
    void guessesAtNothing(String text) {
        assertThat(TimeReader.ofAnySpelling(SHANGHAI).read(text)).isEmpty();
    }

    @Property(seed = "5", tries = 500)
    void agreesWithTheJdk(@ForAll long seed) {
        Random random = new Random(seed);
        Instant time = Instant.ofEpochMilli(random.nextLong(1_000_000_000_000L, 4_000_000_000_000L));
        ZoneOffset offset = ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 56));
        TimeReader reader = TimeReader.ofAnySpelling(offset);
        assertThat(Stream.of(time.toEpochMilli(), time, time.atOffset(offset), LocalDateTime.ofInstant(time, offset))
                        .map(spelling -> reader.read(spelling.toString())))
                .containsOnly(Optional.of(time));
    }

    @Test
    void aPatternSaysWhatElseIsMeant() {
        assertThat(TimeReader.ofPattern("dd/MM/yyyy", SHANGHAI).read("03/04/2024"))
                .contains(Instant.parse("2024-04-02T16:00:00Z"));
        assertThat(TimeReader.ofPattern("M/d/yy h:mm a XXX", SHANGHAI).read("3/4/24 1:05 pm +01:00"))
                .contains(Instant.parse("2024-03-04T12:05:00Z"));
        assertThat(TimeReader.ofPattern("dd/MM/yyyy", SHANGHAI).read("31/04/2024"))
                .isEmpty();
        assertThat(TimeReader.ofPattern("epoch-seconds", SHANGHAI).read("5")).contains(Instant.ofEpochSecond(5));
        assertThat(Stream.of("5", ".5", "1234567890123456").map(TimeReader.ofPattern("epoch-millis", SHANGHAI)::read))
                .containsExactly(Optional.of(Instant.ofEpochMilli(5)), Optional.empty(), Optional.empty());
        assertThatThrownBy(() -> TimeReader.ofPattern("yyyy-MM-DD", SHANGHAI)).hasMessageContaining("use yyyy, MM, dd");
        assertThatThrownBy(() -> TimeReader.ofPattern("yyyy-MM-dd hh:mm", SHANGHAI))
                .hasMessageContaining("HH for the hour");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
CST > Asia/Shanghai > 04:00
CST > +08:00 > 04:00
CST > America/Chicago > 18:00
CST > America/Havana > 17:00
CST > America/New_York >
CST > UTC >
IST > Asia/Kolkata > 06:30
IST > Europe/Dublin > 11:00
IST > Europe/Berlin >
BST > Europe/London > 11:00
PST > Asia/Manila > 04:00
PST > Asia/Shanghai > 20:00
cet > Europe/Berlin > 11:00
CEST > UTC > 10:00
UTC > Asia/Shanghai > 12:00
GMT+08:00 > UTC > 04:00
Asia/Tokyo > UTC > 03:00
AMT > UTC >
""")
    void aZonesAbbreviationMeansTheLogsZoneWhereItFitsAndIsNeverGuessed(String written, ZoneId zone, String utc) {
        assertThat(TimeReader.ofPattern("EEE MMM dd HH:mm:ss zzz yyyy", zone)
                        .read("Mon Jul 01 12:00:00 " + written + " 2024"))
                .isEqualTo(Optional.ofNullable(utc).map(clock -> Instant.parse("2024-07-01T" + clock + ":00Z")));
    }

    @Test
    void anAmbiguousAbbreviationIsRejectedWithTheKeyThatSettlesIt() {
        assertThat(Judged.of(Pipeline.named("test", Formats.csv("t")).time("t", ZoneOffset.UTC), "2024-01-31 10:00 CST")
                        .details())
                .singleElement()
                .asString()
                .contains("CST, which has several meanings", "time.written-in");
    }

    @Test
    void aPatternReadsNoBreakSpacesAndLeapSecondsToo() {
        assertThat(Stream.of("12/31/2016 11:59:59 PM", "12/31/2016 11:59:59\u202FPM", "12/31/2016 11:59:60 PM")
                        .map(TimeReader.ofPattern("M/d/yyyy h:mm:ss a", ZoneOffset.UTC)::read))
                .containsOnly(Optional.of(Instant.parse("2016-12-31T23:59:59Z")));
    }

    @Test
    void aClickMoreThanADayAheadIsRejectedAndHarmsNoOther() {
        Judged judged = Judged.of(
                Pipeline.named("test", Formats.csv("t")).time("t", ZoneOffset.UTC),
                "2024-02-02",
                "2024-02-02 00:00:01",
                "03/04/2024",
                "1999-01-01");
        assertThat(judged.words()).containsExactly("2024-02-02", "future-time", "bad-time", "1999-01-01");
        assertThat(judged.details().get(1))
                .isEqualTo("t '03/04/2024' is not a time with one clear meaning; set time.pattern");
        assertThat(Judged.of(
                                Pipeline.named("test", Formats.csv("t"))
                                        .time(new Timing("t", "dd.MM.yyyy", ZoneOffset.UTC)),
                                "x")
                        .details())
                .containsExactly("t 'x' does not fit dd.MM.yyyy");
        assertThat(Judged.of(Formats.csv("t"), "x").clicks().get(0).time()).isEqualTo(Judged.NOW);
    }

    @ParameterizedTest
    @CsvSource({
        "1d, 2024-03-10T23:00-04:00, 2024-03-10T00:00-05:00, 2024-03-11T00:00-04:00",
        "1d, 2024-11-03T23:59-05:00, 2024-11-03T00:00-04:00, 2024-11-04T00:00-05:00",
        "1h, 2024-11-03T01:30-04:00, 2024-11-03T01:00-04:00, 2024-11-03T01:00-05:00",
        "1h, 2024-11-03T01:30-05:00, 2024-11-03T01:00-05:00, 2024-11-03T02:00-05:00",
        "6h, 2024-03-10T04:00-04:00, 2024-03-10T00:00-05:00, 2024-03-10T06:00-04:00",
        "2h, 2024-03-10T03:00-04:00, 2024-03-10T03:00-04:00, 2024-03-10T04:00-04:00",
        "2h, 2024-11-03T01:30-05:00, 2024-11-03T00:00-04:00, 2024-11-03T02:00-05:00",
        "7d, 2024-02-04T12:00-05:00, 2024-01-29T00:00-05:00, 2024-02-05T00:00-05:00"
    })
    void windowsFollowTheClocksOfNewYork(
            String length, OffsetDateTime time, OffsetDateTime start, OffsetDateTime next) {
        Windows windows = new Windows(Durations.parse(length).orElseThrow(), ZoneId.of("America/New_York"));
        assertThat(windows.startOf(time.toEpochSecond())).isEqualTo(start.toEpochSecond());
        assertThat(windows.after(start.toEpochSecond())).isEqualTo(next.toEpochSecond());
    }

    @Property(seed = "6", tries = 100)
    void windowsTileTimeInEveryZone(@ForAll long seed) {
        Random random = new Random(seed);
        ZoneId zone = ZoneId.of(List.of("Australia/Lord_Howe", "America/Havana", "Europe/Berlin", "Pacific/Apia")
                .get(random.nextInt(4)));
        Windows windows = new Windows(
                Duration.ofMinutes(List.of(7, 30, 60, 90, 120, 360, 1440, 2880).get(random.nextInt(8))), zone);
        long change = zone.getRules()
                .nextTransition(Instant.parse("2011-01-01T00:00:00Z").plus(Duration.ofDays(random.nextInt(400))))
                .toEpochSecond();

        random.longs(50, change - 20_000, change + 20_000).forEach(second -> {
            long start = windows.startOf(second);
            assertThat(second).isBetween(start, windows.after(start) - 1);
            assertThat(List.of(windows.startOf(start), windows.startOf(windows.after(start) - 1)))
                    .containsOnly(start);
            assertThat(windows.startOf(start - 1)).isLessThan(start);
        });
    }

    @Test
    void spansAreReadAndWrittenAsPeopleDo() {
        assertThat(Stream.of("500ms", " 1H 30m ", "2w", "86400s")
                        .map(text -> Durations.format(Durations.parse(text).orElseThrow())))
                .containsExactly("500ms", "1h30m", "14d", "1d");
        assertThat(Stream.of("", "5", "0s", "1h x", "-1s", "1.5h").flatMap(text -> Durations.parse(text).stream()))
                .isEmpty();
        assertThat(LongStream.of(-5, 999, 61_500, 3_600_000, 3_725_000, 90_061_000)
                        .mapToObj(millis -> Durations.roughly(Duration.ofMillis(millis))))
                .containsExactly("0s", "0s", "1m1s", "1h", "1h2m", "1d1h");
    }

    @Test
    void withoutATimeFieldAClickHasItsTimeOfArrival() {
        Pipeline.Builder pipeline =
                Pipeline.named("test", Formats.words("word")).limit(Limit.of("once", 1, Duration.ofDays(1), "word"));
        assertThat(pipeline.build().needsArrivalTimes()).isTrue();

        pipeline.time(Timing.READ, ZoneOffset.UTC);

        assertThat(pipeline.build().needsArrivalTimes()).isFalse();
        assertThat(Judged.of(pipeline, "a").clicks()).map(Click::time).containsExactly(Judged.NOW);
        assertThat(new TimeRule(pipeline.build().timing(), Instant.EPOCH)
                        .check(Judged.NOW)
                        .getLeft()
                        .reason())
                .isEqualTo(Reason.FUTURE_TIME);
    }

    @Test
    void aStatedOffsetWinsOverAnAbbreviationBesideIt() {
        assertThat(Stream.of("CST", "PST", "Asia/Tokyo")
                        .map(name -> TimeReader.ofPattern("yyyy-MM-dd HH:mm Z z", ZoneId.of("America/Chicago"))
                                .read("2024-01-31 12:00 +0800 " + name)))
                .containsOnly(Optional.of(Instant.parse("2024-01-31T04:00:00Z")));
    }

    @Property(seed = "18", tries = 200)
    void bucketsAreFewWholeWindowsThatCoverTheirSpan(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> lengths = List.of("1s", "7s", "1m", "90m", "1d", "5d", "1w", "1mo");
        Windows windows = new Windows(
                Durations.parseWindow(lengths.get(random.nextInt(lengths.size())))
                        .orElseThrow(),
                ZoneId.of("Europe/Berlin"));
        long from = 1_700_000_000L + random.nextInt(40_000_000);
        TimeSpan span = new TimeSpan(from, from + 1 + random.nextLong(1L << random.nextInt(35)));

        List<TimeSpan> buckets = windows.buckets(span);

        assertThat(buckets)
                .hasSizeLessThan(125)
                .allMatch(bucket -> windows.around(bucket).equals(bucket));
        assertThat(buckets.stream().reduce(TimeSpan::extendedTo)).contains(windows.around(span));
        assertThat(buckets.stream()
                        .mapToLong(bucket -> bucket.to() - bucket.from())
                        .sum())
                .isEqualTo(windows.around(span).to() - windows.around(span).from());
    }
}
