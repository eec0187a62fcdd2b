package dev.clicksieve.domain.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WindowingTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Duration DAY = Duration.ofDays(1);
    private static final Windowing BY_FIELD = new Windowing(DAY, new WindowZone.OfField("zone"), BERLIN);

    private static long at(String time) {
        return Instant.parse(time).getEpochSecond();
    }

    private static String windowOf(String time, String zone) {
        return BY_FIELD.textOf(BY_FIELD.windowOf(at(time), field -> zone));
    }

    @Test
    void aWindowIsKnownByTheDateInTheClicksOwnZone() {
        assertThat(Stream.of("America/Los_Angeles", "Asia/Kolkata", "Pacific/Kiritimati", "", "-", "Atlantis")
                        .map(zone -> windowOf("2024-01-31T18:30:00Z", zone).substring(5)))
                .containsExactly(
                        "01-31T00:00:00",
                        "02-01T00:00:00",
                        "02-01T00:00:00",
                        "01-31T00:00:00",
                        "01-31T00:00:00",
                        "01-31T00:00:00");
        assertThat(windowOf("2024-01-31T18:29:59Z", "Asia/Kolkata")).isEqualTo("2024-01-31T00:00:00");
    }

    @Test
    void daysOf23And25HoursAreOneWindowEach() {
        assertThat(Stream.of("03-10T07:59:59", "03-10T08:00:00", "03-11T06:59:59", "03-11T07:00:00")
                        .map(time -> windowOf("2024-" + time + "Z", "America/Los_Angeles")
                                .substring(5, 10)))
                .containsExactly("03-09", "03-10", "03-10", "03-11");
        assertThat(Stream.of("11-03T07:00:00", "11-04T07:59:59", "11-04T08:00:00")
                        .map(time -> windowOf("2024-" + time + "Z", "America/Los_Angeles")
                                .substring(5, 10)))
                .containsExactly("11-03", "11-03", "11-04");
    }

    @Test
    void zonesAreReadAsPeopleTypeThem() {
        assertThat(Stream.of("america/los_angeles", "America/Los Angeles", "utc", "+05:30", "utc+2")
                        .map(name ->
                                ZoneNames.read(name).orElseThrow().normalized().getId()))
                .containsExactly("America/Los_Angeles", "America/Los_Angeles", "Z", "+05:30", "+02:00");
        assertThat(Stream.of("Los Angeles", "+15:00", "-13", "PST").map(ZoneNames::read))
                .containsOnly(Optional.empty());
    }

    @Test
    void theSpansOfClickTimesAndOfWindowTimesHoldEveryClickInEveryZone() {
        Random random = new Random(7);
        List<String> zones = List.copyOf(new TreeSet<>(ZoneId.getAvailableZoneIds()));
        for (int i = 0; i < 5000; i++) {
            long second = at("2024-01-01T00:00:00Z") + random.nextInt(366 * 48) * 1800L - random.nextInt(2);
            String zone = zones.get(random.nextInt(zones.size()));
            TimeSpan window = BY_FIELD.windows().startingAt(BY_FIELD.windowOf(second, field -> zone));

            assertThat(BY_FIELD.clickTimesOf(window).contains(second)).as(zone).isTrue();
            assertThat(BY_FIELD.windowTimesOf(TimeSpan.ofSecond(second)).overlaps(window))
                    .as(zone)
                    .isTrue();
        }
    }

    @Test
    void aRangeMeansTheSameDatesInAFixedZone() {
        Windowing tokyo = new Windowing(DAY, new WindowZone.Fixed(ZoneId.of("Asia/Tokyo")), BERLIN);
        TimeSpan range = new TimeSpan(at("2024-01-30T23:00:00Z"), Long.MAX_VALUE);

        assertThat(tokyo.optionsFor(tokyo.inRange(range))).isEqualTo("--from 2024-01-31T00:00:00+09:00");
        assertThat(tokyo.rangeOf(tokyo.inRange(range))).isEqualTo(range);
    }
}
