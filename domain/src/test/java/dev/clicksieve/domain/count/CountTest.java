package dev.clicksieve.domain.count;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.Judged;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.DecimalMark;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CountTest {
    private static Sketch sketchOf(IntStream values) {
        Sketch.Builder sketch = new Sketch.Builder();
        values.forEach(value -> sketch.add(Sketch.HASH.hashBytesToLong(("user" + value).getBytes(UTF_8))));
        return sketch.build();
    }

    private static Optional<BigDecimal> amount(String text) {
        return new Measure.Sum("price").totalOf(text, DecimalMark.POINT).map(total -> ((Total.Amount) total).value());
    }

    @Test
    void lateClicksLandInTheirOwnWindowWithExactSums() {
        Judged judged = Judged.of(
                Pipeline.named("test", Formats.csv("time", "user", "price"))
                        .time("time", ZoneId.of("Asia/Shanghai"))
                        .count(Count.of("days")
                                .per(Duration.ofDays(1))
                                .summing("price")
                                .withDistinct("user")),
                "2024-01-02 00:00,a,0.1",
                "2024-01-01 23:59,a,-",
                "2024-01-02 08:00,b,0.20",
                "2024-01-02 09:00,a,",
                "2024-01-02 09:00,-,1e1",
                "2024-01-02 09:00,c,n/a");

        assertThat(judged.cells("days"))
                .containsExactly("2023-12-31T16:00:00Z [] 1 0 ~1", "2024-01-01T16:00:00Z [] 5 10.30 ~3");
    }

    @Test
    void aValueThatOneCountCannotSumTakesNoClickOutOfAnyCount() {
        Judged judged = Judged.of(
                Pipeline.named("test", Formats.csv("ad", "price"))
                        .count(Count.of("spend").summing("price"))
                        .count(Count.of("ads", "ad")),
                "a,0.5",
                "a,N/A",
                "a,");

        assertThat(judged.cells("spend")).containsExactly("[] 3 0.5");
        assertThat(judged.cells("ads")).containsExactly("[a] 3");
        assertThat(judged.ledger().counted()).isEqualTo(3);
        assertThat(judged.ledger().unsummed()).isEqualTo(Map.of("spend", 1L));
    }

    @Test
    void aWindowIsKeptUntilSoLongAfterItsEnd() {
        Count hourly = Count.of("c").per(Duration.ofHours(1));
        assertThat(hourly.keeping(Duration.ofHours(2)).oldestKept(ZoneOffset.UTC, Instant.ofEpochSecond(4 * 3600 - 1)))
                .isEqualTo(3600);
        assertThat(hourly.oldestKept(ZoneOffset.UTC, Instant.EPOCH)).isEqualTo(Long.MIN_VALUE);
    }

    @Test
    void keysOfSeveralFieldsNeverRunTogether() {
        String wide = "w".repeat(63);
        assertThat(Judged.of(
                                Pipeline.named("test", Formats.csv("a", "b")).count(Count.of("c", "a", "b")),
                                "x,yz",
                                "xy,z",
                                "xyz,",
                                wide + ",",
                                "x,yz")
                        .cells("c"))
                .containsExactlyInAnyOrder("[x, yz] 2", "[xy, z] 1", "[xyz, ] 1", "[" + wide + ", ] 1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"0", "-12.50", "+.5", "9.", "999999999999999999", "9999999999999999999.9", "1.5E+3", "1e-99"})
    void anAmountIsTheDecimalThatIsWritten(String text) {
        assertThat(amount(text)).hasValueSatisfying(value -> assertThat(value).isEqualByComparingTo(text));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "+",
                ".",
                "1.2.3",
                "1,5",
                "NaN",
                "$1",
                "1e",
                "1e+",
                "1e100",
                "1e1x",
                "1f1",
                "1/",
                "1:",
                "10000000000000000000000000000000000000000000000000000000000000000"
            })
    void anythingElseIsNoAmount(String text) {
        assertThat(amount(text)).isEmpty();
    }

    @Test
    void aSketchIsExactWhileSmallAndCloseAfterThat() {
        Sketch small = sketchOf(IntStream.range(0, 5000).map(i -> i % 2048));
        assertThat(List.of(small.estimate(), (long) small.toBytes().length)).containsExactly(2048L, 8192L);
        assertThat(sketchOf(IntStream.range(0, 2049)).bytes()).isEqualTo(16_384);
        assertThat(sketchOf(IntStream.range(0, 300_000)).estimate()).isBetween(297_000L, 303_000L);
    }

    @Property(seed = "8", tries = 30)
    void sketchesOfAnyCutMergeToTheSameBytes(@ForAll long seed) {
        Random random = new Random(seed);
        int size = random.nextInt(6000);
        int cut = random.nextInt(size + 1);
        Sketch merged = Sketch.fromBytes(
                        sketchOf(IntStream.range(cut / 2, size)).toBytes())
                .plus(sketchOf(IntStream.range(0, cut)));
        assertThat(merged.toBytes())
                .isEqualTo(sketchOf(IntStream.range(0, size)).toBytes());
    }

    @Test
    void aCountHasClicksAndAtMostOneMeasureOfEachOtherKind() {
        Count count = Count.of("c", "ad").summing("bid").withDistinct("user").summing("price");

        assertThat(count.measures())
                .containsExactly(new Measure.Clicks(), new Measure.Distinct("user"), new Measure.Sum("price"));
        assertThat(count.fields()).containsExactly("ad", "user", "price");
        assertThat(List.of(
                        count.hasSum(),
                        count.summing("").hasSum(),
                        count.hasDistinct(),
                        Count.of("c").hasDistinct()))
                .containsExactly(true, false, true, false);
    }

    @Test
    void aMeasuresIdentityAddsNothing() {
        for (Measure measure : List.of(new Measure.Clicks(), new Measure.Sum("price"), new Measure.Distinct("user"))) {
            Total one = measure.totalOf("1.50", DecimalMark.POINT).orElseThrow();

            assertThat(List.of(one.plus(measure.identity()), measure.identity().plus(one)))
                    .containsOnly(one);
            assertThat(one).isNotEqualTo(measure.identity());
        }
    }
}
