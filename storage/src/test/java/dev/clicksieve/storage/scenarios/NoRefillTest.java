package dev.clicksieve.storage.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.recount.Refill;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.hashes.HashNames;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Each click costs 1, and each ad may spend 2 a day. */
class NoRefillTest extends RecountScenario {
    private static final List<String> AS_BILLED = List.of("10 ann 1", "10 bot 1");

    private static Pipeline.Builder billing(String by) {
        return rules(DAILY)
                .field(DerivedField.of("cost", "ad").mapping(Map.of("x", "1")))
                .limit(Limit.budget("budget", "cost", BigDecimal.valueOf(2), DAY, by));
    }

    private static Pipeline.Builder billing() {
        return billing("ad");
    }

    private void readTheDay() {
        read(billing(), "a", "2024-01-10T12:00:00Z,bot,x", "2024-01-10T12:00:05Z,ann,x", "2024-01-10T12:00:05Z,bob,x");
        read(billing(), "a", "2024-01-10T13:00:00Z,cat,x");
        read(billing(), "late", "2024-01-10T09:00:00Z,dan,x");
        assertThat(rows(billing(), "daily")).containsExactlyElementsOf(AS_BILLED);
    }

    private List<String> withoutTheBot(Refill policy, TimeSpan range) {
        refill = policy;
        recount(billing().blacklist(bots("bot")), range);
        return rows(billing(), "daily");
    }

    @Test
    void aRecountSpendsWhatItFreesUnlessItIsToldNotTo() {
        readTheDay();

        assertThat(withoutTheBot(Refill.AS_BEFORE, days(10, 11))).containsExactly("10 ann 1", "10 bob 1");
    }

    @Test
    void whatComesOffTheBillIsCreditedAndLaterRecountsKeepToThat() {
        readTheDay();

        assertThat(withoutTheBot(Refill.NEVER, days(10, 11))).containsExactly("10 ann 1");
        assertThat(withoutTheBot(Refill.AS_BEFORE, days(10, 11))).containsExactly("10 ann 1");
        assertThat(withoutTheBot(Refill.AS_BEFORE, TimeSpan.ALL)).containsExactly("10 ann 1");
        assertThat(withoutTheBot(Refill.ALWAYS, days(10, 11))).containsExactly("10 ann 1", "10 bob 1");
    }

    @Test
    void theRecordOutlastsTheWindow() {
        readTheDay();
        drain(job(billing()).withSimulatedTime(() -> NOW.plus(DAY.multipliedBy(58))), logs);
        drain(job(billing()).withSimulatedTime(() -> NOW.plus(DAY.multipliedBy(60))), logs);
        assertThat(results(billing()).windowsOf(billing().build().limits().get(0)))
                .isEmpty();

        assertThat(withoutTheBot(Refill.NEVER, days(10, 11))).containsExactly("10 ann 1");
    }

    @Test
    void aBudgetWithANewMeaningHasNoRecordToKeepTo() {
        readTheDay();
        refill = Refill.NEVER;

        assertThatThrownBy(() -> recount(billing("user"), TimeSpan.ALL)).hasMessageContaining("new meaning");
    }

    @Test
    void daysThatAnEarlierReleaseCountedGetTheirRecordFromARecount() {
        readTheDay();
        store.apply(Changes.unguarded().put(HashNames.HEAD, "format", 2));

        assertThatThrownBy(() -> withoutTheBot(Refill.NEVER, days(10, 11))).hasMessageContaining("has no record");

        refill = Refill.AS_BEFORE;
        assertThat(recount(billing(), days(10, 11))).isEmpty();
        assertThat(withoutTheBot(Refill.NEVER, days(10, 11))).containsExactly("10 ann 1");
    }
}
