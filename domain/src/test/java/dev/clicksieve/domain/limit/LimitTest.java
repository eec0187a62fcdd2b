package dev.clicksieve.domain.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.domain.Sifted;
import dev.clicksieve.domain.click.Key;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.Timing;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class LimitTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Limit SPAM =
            Limit.of("spam", 2, MINUTE, "user", "ad").banning("user", Duration.ofSeconds(100));

    private static Pipeline.Builder pipeline(Limit... limits) {
        Pipeline.Builder pipeline = Pipeline.named("test", Formats.csv("time", "user", "ad"))
                .time(new Timing("time", "epoch-seconds", ZoneOffset.UTC));
        Arrays.stream(limits).forEach(pipeline::limit);
        return pipeline;
    }

    private static Claims claims(Pipeline pipeline, String log) {
        return Sifted.sieve(pipeline, Long.MAX_VALUE).claims(List.of(Sifted.Log.of(pipeline, log)));
    }

    @Test
    void theFirstClicksOfEachWindowPassInLogOrder() {
        assertThat(Sifted.of(pipeline(Limit.of("once", 1, MINUTE, "user")), "59,a,x", "60,a,x", "0,a,y", "1,b,x")
                        .words())
                .containsExactly("59|a|x", "60|a|x", "once: more than 1 in 1m", "1|b|x");
    }

    @Test
    void nobodyStartsOutBannedEvenBeforeTheEpoch() {
        Pipeline.Builder pipeline = Pipeline.named("test", Formats.csv("time", "user", "ad"))
                .time("time", ZoneOffset.UTC)
                .limit(SPAM);
        assertThat(Sifted.of(pipeline, "1969-12-31,a,x").ledger().counted()).isEqualTo(1);
    }

    @Test
    void clicksWithoutAKeyAreNeverOneUser() {
        assertThat(Sifted.of(pipeline(SPAM), "1,,x\n".repeat(3) + "1,-,x\n".repeat(3) + "1,a,\n".repeat(3))
                        .ledger()
                        .counted())
                .isEqualTo(9);
    }

    @Test
    void aBanBlocksClicksFromItsStartToItsEndAndUsesUpNoAllowance() {
        Limit repeats = Limit.of("repeats", 1, MINUTE, "time", "ad");
        assertThat(Sifted.of(
                                pipeline(repeats, SPAM),
                                "1,a,x",
                                "2,a,x",
                                "3,a,x",
                                "102,a,y",
                                "102,b,y",
                                "0,a,z",
                                "103,a,y",
                                "103,c,y")
                        .words())
                .containsExactly(
                        "1|a|x",
                        "2|a|x",
                        "spam: more than 2 in 1m",
                        "spam: user a is banned",
                        "102|b|y",
                        "0|a|z",
                        "103|a|y",
                        "repeats: more than 1 in 1m");
    }

    @Test
    void storedStateGoesOnAcrossPartsAndOnlyWhatChangedIsToBeWritten() {
        Pipeline pipeline = pipeline(SPAM).build();
        Referee referee = new Referee(
                List.of(SPAM),
                List.of(
                        claims(pipeline, "5,near,x\n5,lifted,x\n5,banned,x"),
                        claims(pipeline, "7,near,x\n" + "8,,x\n".repeat(99))));
        Allowances state = referee.allowances().get(0);
        Allowances.Window window = state.windows().get(0L);
        window.restore(0, 1);
        window.restore(1, -2);
        state.restoreBan(2, new BanSpan(0, 6000));

        assertThat(referee.rule()).hasSize(2);

        assertThat(window.changed().mapToObj(key -> Key.split(window.key(key), 2) + " " + window.used(key)))
                .containsExactly("[near, x] -2");
        assertThat(state.newBans()).isEqualTo(Map.of(0, List.of(new BanSpan(7000, 107_000))));
        assertThat(state.limit()).isEqualTo(SPAM);
    }

    @Test
    void linesThatChangeBetweenTheTwoReadingsFailTheBatch() {
        Pipeline pipeline = pipeline(SPAM).build();
        Verdicts verdicts = new Referee(List.of(SPAM), List.of(claims(pipeline, "1,a,x\n2,a,x")))
                .rule()
                .get(0);
        for (String changed : List.of("1,a,x", "1,aa,x\n2,a,x", "1,a,x\n2,a,x\n3,a,x")) {
            assertThatThrownBy(() -> Sifted.sieve(pipeline, 9)
                            .tally(List.of(Sifted.Log.of(pipeline, changed)), verdicts, Optional.empty()))
                    .hasMessageContaining("changed between");
        }
    }

    @Test
    void gatheringGivesUpOnceTheClaimsAreTooMany() {
        Pipeline pipeline = pipeline(SPAM).build();
        List<Sifted.Log> log = List.of(Sifted.Log.of(pipeline, "1,a,x\n".repeat(160)));
        assertThat(List.of(
                        Sifted.sieve(pipeline, 10).claims(log).isIncomplete(),
                        Sifted.sieve(pipeline, 9).claims(log).isIncomplete()))
                .containsExactly(false, true);
        assertThat(claims(pipeline, "1," + "a".repeat(512) + ",x\n1,b,x").weight(0))
                .isEqualTo(4);
    }

    @Test
    void oneValueCanHaveSeveralBansImposedInAnyOrder() {
        assertThat(Sifted.of(pipeline(SPAM), "600,a,x\n".repeat(3) + "0,a,x\n".repeat(3) + "50,a,y\n300,a,y\n650,a,y")
                        .words())
                .endsWith("spam: user a is banned", "300|a|y", "spam: user a is banned");
    }
}
