package dev.clicksieve.storage.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.explain.Explanation;
import dev.clicksieve.application.explain.PastedLine;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.query.Ban;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.text.SelectionText;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Match;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.storage.references.StoredList;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BatchLoopTest extends ClickScenario {
    @Test
    void countsAreStoredUnderTheDocumentedNames() {
        driver(clicks().count(Count.of("users", "user"))
                        .count(Count.of("pairs", "user", "ad").per(HOUR))
                        .count(Count.of("all")))
                .send("2024-01-31 11:05,中,\"a,b\"");

        assertThat(store.entries("count:users")).isEqualTo(Map.of("中", "1"));
        assertThat(store.entries("count:pairs:1706698800")).isEqualTo(Map.of("[\"中\",\"a,b\"]", "1"));
        assertThat(store.entries("count:all")).isEqualTo(Map.of("[]", "1"));
    }

    @Test
    void rowsAreChosenRankedAndAddedUp() {
        TestDriver driver =
                driver(clicks().count(Count.of("c", "user", "ad").per(HOUR).withDistinct("user")));
        driver.send(
                "2024-01-31 09:00,a,x",
                "2024-01-31 10:00,a,y",
                "2024-01-31 10:01,b,x",
                "2024-01-31 10:02,b,x",
                "2024-01-31 11:30,a,y",
                "2024-01-31 13:00,c,z");
        Count count = Count.of("c", "user", "ad").per(HOUR);
        Function<SelectionText, List<String>> ask = question -> brief(driver.results()
                .rows("c", question.toSelection(count, ZoneOffset.UTC, START).get()));

        assertThat(ask.apply(new SelectionText("1", "", "", "", "", false, "", List.of())))
                .containsExactly("09:00 [a, x] 1", "10:00 [b, x] 2", "11:00 [a, y] 1", "13:00 [c, z] 1");
        assertThat(ask.apply(new SelectionText("1", "USER", "", "", "", true, "", List.of())))
                .containsExactly("[a, y] 2", "[b, x] 2", "[c, z] 1");
        assertThat(ask.apply(new SelectionText("", "", "1h", "", "", true, "", List.of())))
                .containsExactly("[a, y] 1");
        assertThat(ask.apply(
                        new SelectionText("", "", "", "2024-01-31 10:30", "2024-01-31 11:00", false, "", List.of())))
                .containsExactly("10:00 [b, x] 2", "10:00 [a, y] 1");
        assertThat(ask.apply(new SelectionText("", "", "", "1990-01-01", "2024-01-31 10:00", false, "", List.of())))
                .containsExactly("09:00 [a, x] 1");
        assertThat(driver.results()
                        .rows("c", Selection.ALL.total().top(1))
                        .get(0)
                        .distinct())
                .contains(1L);

        assertThat(Stream.of(
                        new SelectionText("0", "", "", "", "", false, "", List.of()),
                        new SelectionText("", "user", "", "", "", false, "", List.of()),
                        new SelectionText("", "", "1h", "2024-01-01", "", false, "", List.of()),
                        new SelectionText("", "", "", "1/2/24", "", false, "", List.of())))
                .allMatch(question ->
                        question.toSelection(count, ZoneOffset.UTC, START).isLeft());
    }

    @Test
    void oldWindowsAreDeletedAndNeverComeBackInPart() {
        Pipeline.Builder pipeline =
                clicks().count(Count.of("trend").per(HOUR).keeping(HOUR).summing("ad"));
        TestDriver driver = driver(pipeline);
        driver.send("2024-01-31 10:59,a,1", "2024-01-31 11:00,a,1", "2024-01-31 12:00,a,1");
        driver.advance(HOUR);
        assertThat(brief(driver.rows("trend"))).containsExactly("12:00 [] 1");

        TestDriver withTheClockSetBack = driver(pipeline);
        withTheClockSetBack.send("2024-01-31 11:30,a,1");

        assertThat(withTheClockSetBack.ledger().expired()).isEqualTo(Map.of("trend", 2L));
        assertThat(withTheClockSetBack.ledger().counted()).isEqualTo(4);
        assertThat(store.hashes())
                .filteredOn(hash -> hash.contains(":trend:"))
                .containsExactlyInAnyOrder("count:trend:1706702400", "sum:trend:1706702400");
    }

    @Test
    void aBanIsListedExplainedAndLifted() {
        TestDriver driver = driver(clicks().limit(SPAM));
        driver.send("2024-01-31 11:10,a,x", "2024-01-31 11:50,a,x");
        assertThat(driver.results().bans(SPAM))
                .containsExactly(new Ban(
                        "a", Instant.parse("2024-01-31T11:50:00Z"), Instant.parse("2024-01-31T12:50:00Z"), START));
        Job job = job(clicks().limit(SPAM));
        assertThat(Explanation.of(
                                job,
                                new PastedLine(
                                        "2024-01-31 12:10,a,x", job.pipeline().headlessLayout(), List.of()))
                        .steps())
                .endsWith(
                        new Explanation.Step("limit spam", "user a is banned"),
                        new Explanation.Step("result", "blocked by spam"));

        assertThat(driver.results().liftBans(SPAM, List.of("a", "b"))).containsExactly("a");

        assertThat(driver.send("2024-01-31 11:55,a,x", "2024-01-31 12:10,a,x"))
                .map(fate -> fate instanceof Fate.Counted)
                .containsExactly(false, true);
    }

    @Test
    void aLimitForgetsAWindowOnlyAfterItHasBeenLeftAlone() {
        TestDriver driver = driver(clicks().limit(SPAM.remembering(HOUR)));
        driver.send("2017-01-01,a,x");
        driver.advance(Duration.ofMinutes(50));
        assertThat(driver.send("2017-01-01,a,x").get(0)).isInstanceOf(Fate.Blocked.class);
        driver.advance(Duration.ofMinutes(50));
        assertThat(store.hashes()).contains("bans:spam", "usage:spam:1483228800");
        driver.advance(Duration.ofMinutes(11));
        assertThat(store.hashes()).filteredOn(hash -> hash.contains("spam")).containsExactly("forgotten:spam");
    }

    @Test
    void aCountMayBeAddedButNotGivenAnotherMeaning() {
        driver(clicks().count(Count.of("c", "user"))).send("2024-01-31,a,x");
        driver(clicks().count(Count.of("c", "USER")).count(Count.of("more", "ad")))
                .close();

        for (Pipeline.Builder changed : List.of(
                clicks().count(Count.of("c", "ad")),
                clicks().count(Count.of("c", "user").per(HOUR)),
                clicks().only("ad", "x").count(Count.of("c", "user")))) {
            assertThatThrownBy(() -> driver(changed))
                    .isInstanceOf(Refusal.class)
                    .hasMessageContainingAll("count c has changed: ", "recount --count c");
        }
    }

    @Test
    void theNewestRunOwnsThePipeline() {
        TestDriver older = driver(clicks());
        driver(clicks()).close();
        assertThatThrownBy(() -> older.send("2024-01-31,a,x")).hasMessageContaining("a newer run has taken over");
    }

    @Test
    void countsWithoutTheirHeadOrOfANewerFormatAreRefused() {
        driver(clicks().count(Count.of("c"))).send("2024-01-31,a,x");
        store.apply(Changes.unguarded().put("head", "format", 4));
        assertThatThrownBy(() -> driver(clicks())).hasMessageContaining("the store has format 4");
        assertThatThrownBy(() -> new Results(job(clicks())).status()).hasMessageContaining("the store has format 4");
        store.apply(Changes.unguarded().drop("head"));
        assertThatThrownBy(() -> driver(clicks())).hasMessageContaining("not their head");
    }

    @Test
    void bansAndStoredEntriesKeepTheFieldThatTheyWereMadeFor() {
        Limit pairs = Limit.of("spam", 1, HOUR, "user", "ad");
        Blacklist staff = Blacklist.of("staff", "user");
        driver(clicks().limit(pairs.banning("user", HOUR)).blacklist(Blacklist.of("staff", "ad")))
                .send();
        driver(clicks().blacklist(staff)).send();
        new StoredList(staff, store).add(List.of("Ann"), Optional.empty(), "", START);
        driver(clicks().blacklist(staff.ignoringCase())).send();

        assertThatThrownBy(() -> driver(clicks().limit(pairs.banning("ad", HOUR))))
                .hasMessageStartingWith("the ban of limit spam has changed: field was user and is now ad");
        for (Blacklist changed :
                List.of(Blacklist.of("staff", "ad").ignoringCase(), staff.matching(Match.CONTAINS), staff)) {
            assertThatThrownBy(() -> driver(clicks().blacklist(changed)))
                    .hasMessageStartingWith("list staff has changed");
        }
    }
}
