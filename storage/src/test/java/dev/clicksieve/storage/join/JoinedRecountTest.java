package dev.clicksieve.storage.join;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.LocalRun;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.recount.Recount;
import dev.clicksieve.application.recount.Restatement;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Pick;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Recounts of some days of a job with a join. */
class JoinedRecountTest {
    private static final Instant NOON = Instant.parse("2024-01-10T12:00:00Z");
    private static final Duration DAY = Duration.ofDays(1);

    private String keyOfMore = "ad";
    private final MemoryStore store = new MemoryStore();
    private final ShippedLogs logs = new ShippedLogs(pipeline("nobody").headlessLayout(), 1);
    private Instant now = NOON.plus(DAY.multipliedBy(30));

    private Pipeline pipeline(String bot) {
        return Pipeline.named("test", Formats.csv("time", "kind", "user", "ad"))
                .time("time", ZoneOffset.UTC)
                .blacklist(Blacklist.of("bots", "ad").values(bot))
                .join(Join.of("touch", DAY.multipliedBy(2), "user")
                        .only("kind", Condition.oneOf("sale"))
                        .to("kind", Condition.oneOf("click"))
                        .picking(Pick.LAST))
                .count(Count.of("sales", "touch.ad").per(DAY).only("kind", Condition.oneOf("sale")))
                .count(Count.of(keyOfMore.replace('.', '-'), keyOfMore).per(DAY))
                .build();
    }

    private Job job(String bot) {
        return Job.of(pipeline(bot), store)
                .withSimulatedTime(() -> now)
                .withNotices(sentence -> {})
                .withOptions(RunOptions.NONE.takingOver());
    }

    private void read(String bot, int day, String rest) {
        logs.append("day" + day, NOON.plus(DAY.multipliedBy(day)) + "," + rest);
        try (BatchLoop<Reference> loop =
                new BatchLoop<>(job(bot), logs.source(true), new Broadcaster.Local(Containers.PLAIN), () -> 1)) {
            LocalRun.runAll(loop);
        }
    }

    private void recount(String bot, int firstDay, int days) {
        long from = NOON.truncatedTo(ChronoUnit.DAYS)
                .plus(DAY.multipliedBy(firstDay))
                .getEpochSecond();
        recount(bot, Set.of(), new TimeSpan(from, from + days * DAY.toSeconds()));
    }

    private void recount(String bot, Set<String> counts, TimeSpan range) {
        RecountScope scope = new RecountScope(pipeline(bot), counts, range, now);
        try (Recount recount = new Recount(job(bot), scope, new Recount.Options(Set.of(), false, false), logs)) {
            recount.verify();
            try (Restatement rows = recount.count(new Recount.Engine<>(
                            new Broadcaster.Local(Containers.PLAIN), () -> 1, BatchExecutor::local))
                    .rows()) {
                recount.replace(rows);
            }
        }
    }

    private List<String> ads() {
        return new Results(job("nobody"))
                .rows("sales").stream().map(row -> row.key().get("touch.ad")).toList();
    }

    @Test
    void aRangeReadsTheEarlierClicksThatItNeedsAndIsRefusedWithoutThem() {
        read("nobody", 0, "click,ann,old");
        read("nobody", 4, "click,ann,tea");
        read("nobody", 5, "click,ann,fraud");
        read("nobody", 6, "sale,ann,");
        read("nobody", 20, "sale,bob,");
        assertThat(ads()).containsExactly("fraud", "unknown");
        logs.texts.remove("day0");

        recount("fraud", 6, 1);
        assertThat(ads()).containsExactly("tea", "unknown");

        logs.texts.remove("day4");
        assertThatThrownBy(() -> recount("fraud", 6, 1))
                .hasMessageContaining("no longer holds")
                .hasMessageContaining("outside the range");
    }

    @Test
    void aClickThatARecountHasBlockedIsNoPartnerOfLaterSales() {
        now = NOON.plus(DAY.multipliedBy(6)).plusSeconds(120);
        read("nobody", 4, "click,ann,tea");
        read("nobody", 5, "click,ann,fraud");

        recount("fraud", 5, 1);
        read("fraud", 6, "sale,ann,");

        assertThat(ads()).containsExactly("tea");
    }

    @Test
    void aRangeIsRefusedWhileALineOfItWaitsOnOnlyOneSide() {
        now = NOON;
        read("nobody", 0, "sale,ann,fraud");

        recount("nobody", 0, 1);
        assertThatThrownBy(() -> recount("fraud", 0, 1)).hasMessageContaining("waits for a join");
        assertThat(new Results(job("nobody")).status().ledger().waiting()).isOne();
    }

    @Test
    void aRecountOfOneCountLeavesItPartialWhereNewLinesCanGetAPartnerThatLacksItsField() {
        now = NOON.plus(DAY.multipliedBy(6)).plusSeconds(120);
        read("nobody", 0, "click,bob,old");
        read("nobody", 5, "click,ann,tea");
        keyOfMore = "touch.user";
        read("nobody", 5, "click,eve,tea");

        recount("nobody", Set.of("touch-user"), TimeSpan.ALL);
        read("nobody", 6, "sale,ann,");
        assertThat(new Results(job("nobody")).rows("touch-user"))
                .map(Row::isPartial)
                .containsExactly(false, true, true);

        recount("nobody", Set.of(), TimeSpan.ALL);
        assertThat(new Results(job("nobody")).rows("touch-user"))
                .map(Row::isPartial)
                .containsOnly(false);
    }
}
