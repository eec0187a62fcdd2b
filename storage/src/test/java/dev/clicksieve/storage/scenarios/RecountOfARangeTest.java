package dev.clicksieve.storage.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A recount of some days reads only those, and gives what a recount of all would. */
class RecountOfARangeTest extends RecountScenario {
    private static final int LINES_A_DAY = 48;
    private static final int BYTES_A_DAY = LINES_A_DAY * (lineAt(1, 0, "ann").length() + 1);

    private static String lineAt(int day, int minute, String user) {
        return Instant.ofEpochSecond(days(day, day + 1).from() + 60L * minute) + "," + user + ",7";
    }

    private void readThirtyDays(Pipeline.Builder pipeline, boolean rotates) {
        for (int day = 1; day <= 30; day++) {
            int today = day;
            logs.append(
                    rotates ? "log" + (100 + day) : "log",
                    IntStream.range(0, LINES_A_DAY)
                            .mapToObj(line -> lineAt(today, 30 * line, line % 2 == 0 ? "ann" : "bot"))
                            .toArray(String[]::new));
            drain(job(pipeline), logs);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void oneDayInThirtyReadsThatDay(boolean rotates) {
        readThirtyDays(rules(DAILY), rotates);

        assertThat(recount(rules(DAILY).blacklist(bots("bot")), days(15, 16))).hasSize(1);
        assertThat(rows(rules(DAILY), "daily"))
                .contains("14 bot 24", "15 ann 24", "16 bot 24")
                .doesNotContain("15 bot 24");
        assertThat(logs.replayedBytes).isBetween((long) BYTES_A_DAY, 3L * BYTES_A_DAY / 2);
    }

    @Test
    void aSlidingLimitReadsFromTheFirstLineUpToTheDay() {
        Pipeline.Builder pipeline = rules(DAILY).limit(Limit.within("rare", 1, Duration.ofHours(7), "user"));
        readThirtyDays(pipeline, false);

        assertThat(recount(pipeline, days(5, 6))).isEmpty();
        assertThat(logs.replayedBytes).isGreaterThan(5L * BYTES_A_DAY);
    }

    @Test
    void aLimitWithWindowsReadsNoEarlierDays() {
        readThirtyDays(rules(DAILY).limit(TWICE), false);

        assertThat(recount(rules(DAILY).limit(TWICE), days(30, 31))).isEmpty();
        assertThat(logs.replayedBytes).isLessThan(2L * BYTES_A_DAY);
    }

    @Test
    void aLineThatEarlierRulesHaveSkippedIsFound() {
        read(rules(DAILY).only("user", "ann"), "skipped", lineAt(15, 0, "bob"));
        read(rules(DAILY).only("user", "ann"), "counted", lineAt(15, 0, "ann"));
        results(rules(DAILY)).reset("daily");
        read(rules(DAILY), "skipped", lineAt(20, 0, "bob"));

        recount(rules(DAILY), days(15, 16));

        assertThat(rows(rules(DAILY), "daily")).contains("15 ann 1", "15 bob 1");
    }

    @Test
    void aLineIsFoundUnderRulesThatReadAlikeInWords() {
        read(rules(DAILY).only("user", "ann, bob"), "log", lineAt(15, 0, "bob"));
        results(rules(DAILY)).reset("daily");
        Pipeline.Builder corrected = rules(DAILY).only("user", "ann", "bob");
        read(corrected, "log");

        recount(corrected, days(15, 16));

        assertThat(rows(corrected, "daily")).contains("15 bob 1");
    }

    @Test
    void aLineThatWasAheadOfTheClockIsFound() {
        logs.append("log", lineAt(1, 0, "ann"), lineAt(15, 0, "bob"));
        drain(
                job(rules(DAILY))
                        .withSimulatedTime(
                                () -> Instant.ofEpochSecond(days(2, 3).from())),
                logs);
        read(rules(DAILY), "log", lineAt(20, 0, "ann"));

        recount(rules(DAILY), days(15, 16));

        assertThat(rows(rules(DAILY), "daily")).contains("15 bob 1");
    }
}
