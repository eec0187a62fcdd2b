package dev.clicksieve.storage.scenarios;

import static dev.clicksieve.storage.scenarios.JoinsTest.SHOWN;
import static dev.clicksieve.storage.scenarios.JoinsTest.line;
import static dev.clicksieve.storage.scenarios.JoinsTest.with;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.memory.TestDriver;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a live job says of partners that come late, and of a join that finds none. */
class JoinNoticesTest extends ClickScenario {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @Test
    void aPartnerThatComesTooLateChangesNothingAndIsNamed() {
        try (TestDriver driver = driver(with(SHOWN))) {
            driver.send(line(0, "click,1,ann"));
            driver.advance(Duration.ofMinutes(5));
            driver.send(line(-1, "view,1,ann"), line(-1, "view,1,ann"), line(-1, "view,2,ann"));

            assertThat(driver.ledger().blocked()).containsEntry("shown", 1L);
            assertThat(driver.results().status().notices())
                    .singleElement()
                    .asString()
                    .contains("has had 1 of its partners", "up to 5m", "wait", "recount --reorder");
        }
    }

    @Test
    void aLatePartnerIsNamedEvenIfAnotherOfItsLinesStillWaits() {
        try (TestDriver driver = driver(with(SHOWN))) {
            driver.send(line(0, "click,1,ann"));
            driver.advance(Duration.ofMinutes(5));
            driver.send(line(300, "click,1,ann"), line(300, "click,2,bob"));
            driver.send(line(-1, "view,1,ann"), line(299, "view,2,bob"));

            assertThat(driver.ledger().blocked()).containsEntry("shown", 1L);
            assertThat(driver.results().status().notices())
                    .singleElement()
                    .asString()
                    .contains("has had 1 of its partners", "up to 5m");
        }
    }

    @Test
    void aJoinThatNeverMatchesShowsValuesFromBothSides() {
        try (TestDriver driver = driver(with(SHOWN))) {
            IntStream.range(0, 6)
                    .forEach(i -> driver.send(line(0, "view,ID-" + i + ",ann"), line(0, "click,id-" + i + ",ann")));
            driver.advance(MINUTE);
            assertThat(driver.results().status().notices())
                    .singleElement()
                    .asString()
                    .contains("any of 6 lines", "id-5", "ID-5");

            driver.send(line(60, "click,ID-1,ann"));
            assertThat(driver.results().status().notices()).isEmpty();
        }
    }

    @Test
    void linesWithoutAnIdSayNothingAgainstAJoinWhileOthersWait() {
        try (TestDriver driver = driver(with(SHOWN))) {
            IntStream.range(0, 6).forEach(i -> driver.send(line(0, "click,,ann")));
            assertThat(driver.results().status().notices()).anyMatch(notice -> notice.contains("any of 6 lines"));

            driver.send(line(0, "click,1,ann"));
            assertThat(driver.results().status().notices()).noneMatch(notice -> notice.contains("found no partner"));

            driver.advance(MINUTE);
            assertThat(driver.results().status().notices()).anyMatch(notice -> notice.contains("any of 7 lines"));
        }
    }

    @Test
    void aJoinWhosePartnersAreAllLateIsNotSaidToBeWrong() {
        try (TestDriver driver = driver(with(SHOWN))) {
            IntStream.range(0, 6).forEach(i -> driver.send(line(0, "click," + i + ",ann")));
            driver.advance(Duration.ofMinutes(5));
            IntStream.range(0, 6).forEach(i -> driver.send(line(-1, "view," + i + ",ann")));

            assertThat(driver.results().status().notices())
                    .singleElement()
                    .asString()
                    .contains("has had 6 of its partners");
        }
    }
}
