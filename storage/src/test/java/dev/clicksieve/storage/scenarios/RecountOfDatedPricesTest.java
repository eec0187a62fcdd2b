package dev.clicksieve.storage.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.recount.Recount;
import dev.clicksieve.application.recount.Restatement;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.time.TimeSpan;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RecountOfDatedPricesTest extends RecountScenario {
    private final Pipeline.Builder billing = rules(OTHER.summing("price.cpc"))
            .table(Table.of("price", "ad").validFrom("since").file("prices.csv"));
    private final List<String> prices = new ArrayList<>(List.of("x,,1", "x,2024-01-04,4"));

    @Override
    Job job(Pipeline.Builder pipeline) {
        return super.job(pipeline)
                .withFiles(location -> new PriceSheet(List.of("ad", "since", "cpc"), List.copyOf(prices)));
    }

    @BeforeEach
    void countFourDays() {
        read(
                billing,
                "a.log",
                "2024-01-01 10:00,ann,x",
                "2024-01-02 10:00,ann,x",
                "2024-01-03 10:00,ann,x",
                "2024-01-04 10:00,ann,x");
    }

    private List<String> spend() {
        return results(billing).rows("other").stream()
                .map(row -> row.sum().orElseThrow().toPlainString())
                .toList();
    }

    private void recountAccepting(TimeSpan range) {
        RecountScope scope = new RecountScope(billing.build(), Set.of(), range, NOW);
        try (Recount recount =
                        new Recount(job(billing), scope, new Recount.Options(Set.of("price"), false, false), logs);
                Restatement rows = recount.count(ENGINE).rows()) {
            recount.replace(rows);
        }
    }

    private List<String> notices() {
        return results(billing).status().notices();
    }

    @Test
    void aPriceThatStartsAfterEveryCountedClickIsNoChange() {
        prices.add("x,2024-01-04 10:00:01,5");
        assertThat(recount(billing, TimeSpan.ALL)).isEmpty();

        prices.add("x,2024-01-05,6");
        read(billing, "a.log", "2024-01-05 10:00,ann,x");
        prices.add("x,2024-02-01,7");
        read(billing, "a.log");
        prices.add("y,2024-02-01,7");

        assertThat(recount(billing, TimeSpan.ALL)).isEmpty();
        assertThat(spend()).containsExactly("1", "1", "1", "4", "6");
        assertThat(notices()).isEmpty();
    }

    @Test
    void aRowThatRepeatsThePriceBeforeItIsNoChange() {
        prices.add("x,2024-01-02,1");
        read(billing, "a.log");

        assertThat(recount(billing, TimeSpan.ALL)).isEmpty();
        assertThat(notices()).isEmpty();
    }

    @Test
    void aBackdatedPriceRaisesANoticeWhoseRecountGivesTheRightBill() {
        prices.add("x,2024-01-02 09:00,2");
        assertThatThrownBy(() -> recount(billing, days(2, 4))).hasMessageContaining("--accept price");
        read(billing, "a.log");

        assertThat(notices())
                .singleElement()
                .asString()
                .contains("--from 2024-01-02T00:00:00Z --to 2024-01-04T00:00:00Z --accept price");
        assertThat(recount(billing, days(1, 2))).isEmpty();
        assertThat(recount(billing, days(4, 5))).isEmpty();
        assertThatThrownBy(() -> recount(billing, days(3, 4))).hasMessageContaining("--accept price");

        recountAccepting(days(2, 4));
        assertThat(spend()).containsExactly("1", "2", "2", "4");
        assertThat(notices()).isEmpty();
        assertThat(recount(billing, TimeSpan.ALL)).isEmpty();
    }

    @Test
    void aRecountThatIsTheFirstToSeeABackdatedPriceNamesTheDaysThatItLeaves() {
        prices.add("x,2024-01-02,2");
        recountAccepting(days(2, 3));
        read(billing, "a.log");

        assertThat(spend()).containsExactly("1", "2", "1", "4");
        assertThat(notices())
                .singleElement()
                .asString()
                .contains("--from 2024-01-03T00:00:00Z --to 2024-01-04T00:00:00Z");
    }

    @Test
    void puttingTheEarlierRowsBackNeedsNoRecount() {
        prices.add("x,2024-01-02,2");
        read(billing, "a.log");
        prices.remove(2);
        read(billing, "a.log");

        assertThat(notices()).hasSize(1);
        assertThat(recount(billing, TimeSpan.ALL)).isEmpty();
    }
}
