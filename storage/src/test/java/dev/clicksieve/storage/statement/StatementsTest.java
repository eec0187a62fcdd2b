package dev.clicksieve.storage.statement;

import static dev.clicksieve.storage.statement.BilledJob.BILL;
import static dev.clicksieve.storage.statement.BilledJob.day;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.query.Closings;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Statement;
import dev.clicksieve.application.query.StatementStore;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.hashes.HashNames;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class StatementsTest {
    private final BilledJob job = new BilledJob()
            .click(0, "ann", "x", "0.50")
            .click(0, "bot", "x", "0.50")
            .click(1, "bot", "y", "0.25")
            .click(2, "ann", "x", "0.75")
            .drain();

    private List<String> closed(int day) {
        return job.lines(job.close(day).number(), Selection.ALL);
    }

    @Test
    void lateLinesAndRecountsComeAsCorrectionsThatNameTheirStatement() {
        assertThat(closed(2)).containsExactly("0 x 2 1.00", "1 y 1 0.25");
        job.click(1, "bob", "x", "2").drain();
        assertThat(closed(3)).containsExactly("2 x 1 0.75", "of 1: 1 x 1 2");

        job.bot = "bot";
        job.click(2, "bob", "x", "1").drain().recount(TimeSpan.ALL);

        assertThat(closed(3)).containsExactly("of 1: 0 x -1 -0.50", "of 1: 1 y -1 -0.25", "of 2: 2 x 1 1.00");
        assertThatThrownBy(() -> job.close(3)).hasMessageEndingWith("no correction is pending");
    }

    @Test
    void aTotalAddsUpTheRowsAndTheCorrectionsOfEachStatementApart() {
        job.close(1);
        job.click(0, "bob", "x", "3").click(1, "bob", "x", "4").drain().close(3);

        assertThat(job.lines(2, Selection.ALL.total())).containsExactly("x 2 4.75", "y 1 0.25", "of 1: x 1 3.00");
        assertThat(job.lines(2, Selection.ALL.where("ad", "y"))).containsExactly("1 y 1 0.25");
    }

    @Test
    void todaysRowsAreMarkedWithTheirStatementAndWithWhatIsUnbilled() {
        job.close(2);
        job.click(0, "bob", "x", "3").drain();

        Closings closings = job.statements().closingsOf(Selection.ALL);

        assertThat(job.results().rows("bill"))
                .map(row -> closings.statementOf(row).orElse(0) + " "
                        + closings.unbilledOf(row).map(Row::clicks).orElse(0L))
                .containsExactly("1 1", "1 0", "0 0");
        assertThat(job.statements().closingsOf(Selection.ALL.where("ad", "y")).pending())
                .isEmpty();
    }

    @Test
    void anOpenWindowACutOneAndOneThatIsClosedAlreadyAreRefused() {
        job.close(2);

        assertThatThrownBy(() -> job.close(41)).hasMessageContaining("open until 2024-02-11T00:00:00Z");
        assertThatThrownBy(() -> job.statements().close(day(3).plusSeconds(1), false))
                .hasMessageContaining("cuts through a window");
        assertThatThrownBy(() -> job.close(1)).hasMessageEndingWith("up to 2024-01-03T00:00:00Z already");
    }

    @Test
    void ofTwoClosesAtOnceOnlyOneGetsTheNumber() {
        try (StatementStore.Draft first = job.statements().draft(day(1))) {
            job.close(2);

            assertThatThrownBy(first::commit).hasMessageStartingWith("another close of count bill has come between");
        }
        assertThat(job.statements().list()).map(Statement::rows).containsExactly(2L);
    }

    @Test
    void afterAResetTheClosedWindowsStayAsBilledUntilTheyAreRecounted() {
        job.close(2);
        String first = job.json(1);
        job.results().reset();
        assertThat(job.json(1)).isEqualTo(first);

        job.bot = "bot";
        job.drain();
        assertThat(job.results().rows("bill")).map(Row::isPartial).containsExactly(true, false);
        assertThat(closed(3)).containsExactly("2 x 1 0.75");

        job.recount(TimeSpan.ALL);
        assertThatThrownBy(() -> job.close(3)).hasMessageContaining("billed before a reset");
        Statement third = job.statements().close(day(3), true);
        assertThat(job.lines(third.number(), Selection.ALL)).hasSize(2);
        assertThat(third.partial()).containsExactly(new TimeSpan(day(0).getEpochSecond(), day(2).getEpochSecond()));
    }

    @Test
    void aWindowPastItsKeepIsNotCreditedAndOneThatExpiredUnbilledMustBeAccepted() {
        job.close(1);
        job.count = BILL.keeping(Duration.ofDays(38));
        job.click(40, "ann", "x", "1").drain();

        assertThatThrownBy(() -> job.close(3)).hasMessageEndingWith("--accept-partial");

        Statement second = job.statements().close(day(3), true);
        assertThat(job.lines(2, Selection.ALL)).containsExactly("2 x 1 0.75");
        assertThat(second.partial()).containsExactly(new TimeSpan(day(1).getEpochSecond(), day(2).getEpochSecond()));
        assertThat(job.lines(1, Selection.ALL)).containsExactly("0 x 2 1.00");
    }

    @Test
    void aRenamedCountGoesOnWithItsStatements() {
        job.close(2);
        job.count = BILL.named("invoice");
        job.click(0, "bob", "x", "3").drain();

        assertThat(closed(3)).containsExactly("2 x 1 0.75", "of 1: 0 x 1 3.00");
    }

    @Test
    void measuresThatHaveSwappedTheirNamesAreCorrectedByTheirMeanings() {
        Count plain = Count.of("other", "ad").per(Duration.ofDays(1));
        job.count = plain.measuring(Measure.sum("spend", "cost")).measuring(Measure.sum("fee", "user"));
        job.drain().recount(TimeSpan.ALL);
        job.close(3);

        job.count = plain.measuring(Measure.sum("fee", "cost")).measuring(Measure.sum("spend", "user"));
        job.click(0, "7", "x", "100").drain().close(4);

        assertThat(job.json(2)).contains("\"measures\":{\"fee\":\"100.00\",\"spend\":\"7\"}");
    }

    @Test
    void aCloseSaysWhichClosedWindowsArePartialAndWhichMeasuresWereNeverBilled() {
        job.close(1);
        job.count = BILL.measuring(Measure.lines("again"));
        job.click(5, "ann", "x", "1").drain();
        assertThat(job.statements().close(day(2), true).basis().notices())
                .anyMatch(notice -> notice.startsWith("some windows of statement 1 are partial"));

        job.recount(TimeSpan.ALL);
        assertThat(job.close(3).basis().notices())
                .anyMatch(notice -> notice.startsWith("measure again was not billed before"));
    }

    @Test
    void aCountWithOtherKeysIsNotMarkedAsBilledAndOneWithOtherZonesCannotBeClosed() {
        job.close(1);

        job.count = Count.of("bill", "user").per(Duration.ofDays(1));
        job.recount(TimeSpan.ALL);
        assertThat(job.statements().closingsOf(Selection.ALL)).isEqualTo(Closings.NONE);

        job.count = BILL.zoneFrom("ad");
        job.recount(TimeSpan.ALL);
        assertThatThrownBy(() -> job.close(2)).hasMessageContaining("would be billed twice or never");
    }

    @Test
    void eitherTheStoreOrTheWitnessIsEnoughAndTheNextCloseMendsTheOther() {
        job.close(1);
        String first = job.json(1);

        BilledJob.empty(job.store);
        assertThat(job.json(1)).isEqualTo(first);
        assertThat(job.drain().close(2).number()).isEqualTo(2);

        BilledJob.empty(job.witness);
        assertThat(job.json(1)).isEqualTo(first);
    }

    @Test
    void aStatementRecordsTheLinesThatWereRejectedOrUnsummedSinceTheLast() {
        job.click(0, "ann", "x", "much").logs.append("log", "nonsense");
        Statement.Basis first = job.drain().close(1).basis();
        Statement.Basis second = job.close(2).basis();

        assertThat(first.rejected().values()).containsExactly(1L);
        assertThat(first.lists()).containsKey("bots");
        assertThat(List.of(first.unsummed(), second.unsummed())).containsExactly(1L, 0L);
        assertThat(second.rejected()).isEmpty();
    }

    @Test
    void aStatementOfANewerFormatIsRefused() {
        job.close(1);
        job.store.apply(Changes.unguarded().put(HashNames.statements("bill"), "2", "{\"format\":2}"));

        assertThatThrownBy(() -> job.json(1)).hasMessageEndingWith("use a newer release");
    }
}
