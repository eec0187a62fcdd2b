package dev.clicksieve.acceptance.page;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.clicksieve.acceptance.rig.Browser;
import dev.clicksieve.adapters.web.Dashboard;
import dev.clicksieve.adapters.web.Subject;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.explain.PastedLine;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.rig.Rig;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;

/** How the page draws numbers that change, in a real browser, under a clock that the test moves. */
class PageInTimeTest {

    private static final Duration DAY = Duration.ofDays(1);
    private static final String SPEND = "#count-spend";
    private static final String MINUTES = "#count-minutes";

    private static final Pipeline SHOP = Pipeline.named("shop", Formats.words("time", "event", "ad", "user", "price"))
            .time("time", ZoneOffset.UTC)
            .only("event", Condition.oneOf("click"))
            .blacklist(Blacklist.of("bots", "user").values("bot"))
            .limit(Limit.budget("budget", "price", new BigDecimal(100), DAY, "ad")
                    .remembering(DAY.multipliedBy(2)))
            .limit(Limit.of("burst", 1, DAY, "user")
                    .only("user", Condition.oneOf("spam"))
                    .banning("user", Duration.ofSeconds(4)))
            .count(Count.of("minutes", "ad").per(Duration.ofMinutes(1)))
            .count(Count.of("spend", "ad")
                    .per(DAY)
                    .measuring(Measure.sum("money", "price"))
                    .measuring(Measure.distinct("people", "user")))
            .build();

    @RegisterExtension
    static final Browser page = new Browser();

    private final Job job = Job.of(SHOP, new MemoryStore());
    private final TestDriver driver = TestDriver.of(job, Instant.parse("2024-01-31T12:00:00Z"));
    private volatile Instant now = Instant.parse("2024-01-31T12:00:00Z");

    private final Subject subject = new Subject(
            job.withClock(() -> now),
            (input, text) -> new PastedLine(text, SHOP.headlessLayout(), List.of()),
            Optional.empty());
    private final Dashboard server =
            new Dashboard(() -> subject, InetSocketAddress.createUnresolved(Rig.LOOPBACK, 0), "");
    private final String url = server.url();

    @AfterEach
    void stop() {
        server.close();
    }

    /** Each is a time of the present day, an ad, a user and a price. */
    private void click(String... clicks) {
        driver.send(Stream.of(clicks)
                .map(click -> LocalDate.ofInstant(now, ZoneOffset.UTC) + "T" + click.replaceFirst(" ", " click "))
                .toArray(String[]::new));
    }

    private void advance(Duration span) {
        now = now.plus(span);
        driver.advance(span);
    }

    @Test
    void anOpenPageGoesOnThroughMidnightAndALinkThatWasCopiedDoesNot() {
        click("11:00 tea ann 1");
        String copied = page.open(url)
                .sees(SPEND, "2024-01-31", "tea")
                .tabTo("#first-day")
                .driver()
                .getCurrentUrl();

        advance(DAY);
        click("00:01 bikes bob 1");

        page.sees(SPEND, "2024-02-01", "bikes")
                .sees("#clock", "2024-02-01 12:00")
                .sees("#presets [aria-current]", "Latest day");
        assertThat(page.run("return [...document.querySelectorAll('.calendar input')].map(it => it.value)"))
                .isEqualTo(List.of("2024-02-01", "2024-02-01"));
        page.open(copied).seesAll(SPEND + " tbody th", List.of("tea")).sees(SPEND + " h2", "2024-01-31");
    }

    @Test
    void agesAndBansStayTrueWithoutTheServer() {
        click("12:00 tea spam 1", "12:00 tea spam 1");
        page.open(url).sees(".ban", "spam in force");

        server.close();

        page.seesState("This page has lost its server", "numbers as of 2024-01-31 12:00:00")
                .sees(".ban", "spam ended")
                .sees("#bans h3", "0 in force");
        page.until(() -> assertThat(page.text("#detail")).containsPattern(", ([5-9]|\\d\\d)s ago"))
                .sees(SPEND + " h2", "ago");
    }

    @Test
    void aBudgetShowsItsPaceAndSaysWhenItsDaysAreNoLongerKept() {
        click("11:59:59 tea ann 75", "11:59:59 bikes bob 20", "11:59:59 hats cy 100");
        page.open(url)
                .seesAll("#budgets em", List.of("used up", "runs out at about 16:00", "set to spend 40%"))
                .sees("#budgets h3", "195 spent · 1 used up · 1 running out");

        advance(DAY.multipliedBy(5));
        click("11:00 tea ann 1");
        advance(DAY);
        click("11:00 tea ann 1");

        page.open(url + "?from=2024-01-31&to=2024-02-01&top.spend=3")
                .sees("#budgets", "The spend of 2024-01-31 is no longer kept");
        assertThat(page.text("#budgets")).doesNotContain("No spending");
    }

    @Test
    void aBarOfSeveralWindowsOpensIntoThem() {
        click("01:00 tea ann 1", "01:02 tea bob 1", "01:02 tea cy 1", "11:00 tea dan 1");
        page.open(url)
                .sees(MINUTES, "Total 4")
                .tabTo(MINUTES + " .plot")
                .press(Keys.HOME)
                .sees(MINUTES + " .readout", "01:00 to 01:", "in all 3", "zoom in");

        page.press(Keys.ENTER)
                .sees(MINUTES, "Total 3")
                .press(Keys.HOME, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT)
                .sees(MINUTES + " .readout", "01:02 to 01:03", "in all 2");
        page.find("#zoom a").click();
        page.sees(MINUTES, "Total 4");
    }

    /** The server's answers lose their numbers on the way, as if the count were large. */
    @Test
    void aCardKeepsItsTableWhileItsNewViewIsRead() {
        click("11:00 tea ann 1");
        page.open(url).sees(SPEND, "Total").run("""
                const real = fetch;
                window.fetch = async (...request) => {
                  const overview = await (await real(...request)).json();
                  return Response.json({ ...overview, counts: overview.counts.map(({ top, age_seconds, ...rest }) => rest) });
                };
                """);

        page.click(SPEND + " thead", "money")
                .sees(SPEND + "[aria-busy=true]", "Reading…", "tea")
                .sees(SPEND + " [aria-sort]", "money");
    }

    @Test
    void theCursorStaysOnItsWindowWhileTheBarsMove() {
        click("11:50 tea ann 1", "11:55 tea bob 1", "11:55 tea cy 1");
        page.open(url + "?range=15m")
                .sees(MINUTES, "Total 3")
                .tabTo(MINUTES + " .plot")
                .sees(MINUTES + " .readout", "11:55 to 11:56");

        advance(Duration.ofMinutes(2));
        click("11:48 tea dan 1", "12:01 tea eve 1");

        page.sees(MINUTES, "Total 5");
        assertThat(page.text(MINUTES + " .readout")).contains("11:55 to 11:56", "in all 2");
    }

    @Test
    void eachColumnSaysWhatItIsAndTheHeaderAddsUp() {
        click(IntStream.range(0, 3000)
                .mapToObj(user -> "11:00 tea u" + user + " 0")
                .toArray(String[]::new));
        click("11:00 bikes ann 1", "11:00 bikes bot 1");
        driver.send("2024-01-31T11:00 view tea ann 0", "broken");

        page.open(url)
                .seesAll(
                        SPEND + " thead th",
                        List.of("ad", "lines counted lines", "money sum of price", "people ≈ distinct user"))
                .seesAll("#totals div", List.of("READ 3,004", "COUNTED 3,001", "SKIPPED 1", "BLOCKED 1", "REJECTED 1"));
        assertThat(page.texts(SPEND + " tbody tr"))
                .satisfiesExactly(
                        tea -> assertThat(tea).matches("tea 3,000 0 ≈[23],\\d{3}"),
                        bikes -> assertThat(bikes).isEqualTo("bikes 1 1 1"));
    }

    @Test
    void aNegativeSumIsDrawnBelowZeroAndAKeyHasOneColourInAllCards() {
        click("11:00 tea ann 30", "11:00 refunds bob -10", "11:01 refunds cy 0");
        advance(DAY);
        click("11:00 tea ann 30", "11:00 refunds bob -10");
        page.open(url + "?range=all&sort.spend=money")
                .seesAll(SPEND + " tbody th", List.of("tea", "refunds"))
                .seesAll(MINUTES + " tbody th", List.of("refunds", "tea"));

        String colours =
                "return [...document.querySelectorAll(arguments[0] + ' tbody .swatch')].map(it => getComputedStyle(it).backgroundColor)";
        List<?> ofSpend = (List<?>) page.run(colours, SPEND);
        assertThat(ofSpend).doesNotHaveDuplicates().isEqualTo(Lists.reverse((List<?>) page.run(colours, MINUTES)));
        page.until(() -> assertThat(page.run("""
                const canvas = document.querySelector(arguments[0] + ' canvas');
                const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
                const [gain, loss] = arguments[1].map((colour) => {
                  const rows = [];
                  for (let at = 0; at < data.length; at += 4) {
                    if (data[at + 3] === 255 && `rgb(${data.slice(at, at + 3).join(', ')})` === colour) rows.push(Math.floor(at / 4 / canvas.width));
                  }
                  return { top: rows[0], bottom: rows.at(-1) };
                });
                return `${gain.bottom < loss.top ? 'below' : 'not below'}, ${Math.round((gain.bottom - gain.top) / (loss.bottom - loss.top))} to 1`;
                """, SPEND, ofSpend)).isEqualTo("below, 3 to 1"));
    }

    @Test
    void oneWindowIsARankingAndOnAPhoneEveryNumberIsInView() {
        click("11:00 a-campaign-with-a-name-that-is-far-wider-than-a-phone ann 80.123456", "11:00 bikes bob 40.061728");
        page.open(url + "?sort.spend=money")
                .resize(390, 844)
                .sees(SPEND, "bikes")
                .seesAll(SPEND + " .plot", List.of(""));

        assertThat(page.run(
                        "return [...document.querySelectorAll(arguments[0] + ' .rank')].map(it => it.style.width)",
                        SPEND))
                .isEqualTo(List.of("100%", "50%"));
        page.until(() -> assertThat(
                        page.run(
                                "return [...document.querySelectorAll('td.amount')].filter(it => it.getBoundingClientRect().right > innerWidth).length"))
                .isEqualTo(0L));
        assertThat(page.run("return document.documentElement.scrollWidth"))
                .isEqualTo(page.run("return document.documentElement.clientWidth"));
    }
}
