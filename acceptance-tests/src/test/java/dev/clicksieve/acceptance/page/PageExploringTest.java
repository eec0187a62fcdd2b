package dev.clicksieve.acceptance.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Browser;
import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.Web;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openqa.selenium.Keys;

/** Questions that an operator asks of the page, in a real browser, about logs that have been counted. */
class PageExploringTest {
    private static final String RIGHT_TO_LEFT = "\u202E\u05E9\u05DC\u05D5\u05DD";
    private static final String LONG = "x".repeat(600) + "end";
    private static final String REPORT = "#count-report";
    private static final String ROWS = REPORT + " > .scroll :is(tbody, tfoot) tr";

    @RegisterExtension
    static final Browser page = new Browser();

    private static Project project;
    private static Child server;
    private static String url;

    @BeforeAll
    static void countAndServe(@TempDir Path folder) {
        int port = Rig.freePort();
        url = "http://127.0.0.1:" + port + "/";
        project = new Project(folder)
                .pipeline("""
                name: shop
                source: {files: logs}
                format: csv
                time: {field: time, zone: Asia/Shanghai}
                only: {event: [click], country: {not: [XX]}}
                blacklists: {bots: {field: user, values: [bot]}}
                limits:
                  burst: {by: [user], max: 2, per: 1m, ban: {field: user, for: 1h}}
                  flood: {only: {user: [fly]}, by: [user], max: 1, per: 1d, ban: {field: user, for: 20000d}}
                  budget: {by: [campaign], sum: price, max: 4, per: 1d}
                counts:
                  users: {by: [user]}
                  report:
                    by: [campaign, country]
                    window: 1d
                    measures: {spend: {sum: price}, people: {distinct: user}, cpc: {ratio: [spend, clicks]}}
                """)
                .write(
                        "logs/1.csv",
                        """
                time,event,user,campaign,country,price
                2024-01-30 10:00,click,ann,tea,DE,1.50
                2024-01-30 11:00,click,bob,tea,FR,1.50
                2024-01-30 12:00,click,cy,bikes,DE,0.25
                2024-01-31 00:30,click,ann,tea,DE,1.50
                2024-01-31 09:00,click,bob,bikes,DE,0.25
                2024-01-31 09:01,click,cy,bikes,DE,0.25
                2024-01-31 09:02,click,dan,bikes,FR,0.25
                2024-01-31 09:03,click,eve,bikes,DE,0.25
                2024-01-31 10:00,click,bob,tea,FR,1.40
                2024-01-31 10:30,click,cy,tea,FR,1.50
                2024-01-31 11:00,click,bot,tea,DE,1.50
                2024-01-31 13:00,view,ann,tea,DE,0
                2024-01-31 13:00,view,bob,tea,DE,0
                2024-01-31 13:00,click,ann,tea,XX,0
                <img src=y>
                """
                                + "2024-01-31 12:00,click,spam,bikes,FR,0\n".repeat(3)
                                + "2024-01-31 14:00,click,fly,bikes,FR,0\n".repeat(2))
                .write(
                        "logs/2.tsv",
                        "user\tprice\ttime\tcountry\tcampaign\tevent\n"
                                + (RIGHT_TO_LEFT + "\t0\t2023-12-01\tDE\told\tclick\n").repeat(3)
                                + (LONG + "\t0\t2023-12-01\tDE\told\tclick\n").repeat(2)
                                + "<img src=x>\t0\t2023-12-01\tDE\told\tclick\n".repeat(2))
                .drain();
        project.call("recount", "--count", "report", "--yes").succeeded();
        project.call("close", "report", "--to", "2024-01-30", "--yes").succeeded();
        project.edit("counts:", "counts:\n  added: {by: [country]}")
                .append("logs/1.csv", "2024-01-29 10:00,click,ann,tea,DE,0\n")
                .drain();
        server = Installed.start(project, "dashboard", "p.yaml", "--port", "" + port)
                .says("Dashboard");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    /** The rows of {@code show --total} and their total, as the page has them. */
    private static List<String> shown(String... options) {
        return project
                .call(
                        "show",
                        Stream.concat(Stream.of("report", "--total"), Stream.of(options))
                                .toArray(String[]::new))
                .lines()
                .stream()
                .skip(1)
                .toList();
    }

    private static void seesRowsOfShow(String... options) {
        page.seesAll(REPORT + " > .scroll tbody tr", shown(options));
    }

    @Test
    void theRangeIsStatedAndIsChosenByAPresetOrInThePipelinesCalendar() {
        page.open(url).sees(REPORT + " h2", "2024-01-31, in windows of 1d").sees("#count-users h2", "all time");
        page.seesAll(
                ROWS,
                List.of(
                        "bikes FR 4 0.25 3 0.0625",
                        "bikes DE 3 0.75 3 0.25",
                        "tea DE 1 1.50 1 1.5",
                        "tea FR 1 1.40 1 1.4",
                        "Total 9 3.90 7 0.4333"));

        page.click("#presets", "All time");
        seesRowsOfShow();
        page.click("#presets", "Yesterday").sees(REPORT, "Nothing has been counted");

        page.open(url).sees(REPORT + " h2", "2024-01-31").tabTo("#first-day").press(Keys.ARROW_RIGHT, Keys.ARROW_DOWN);
        page.sees(REPORT + " h2", "2024-01-30 to 2024-01-31");
        seesRowsOfShow("--from", "2024-01-30", "--to", "2024-02-01");
        assertThat(page.driver().getCurrentUrl()).endsWith("?from=2024-01-30&to=2024-02-01");
    }

    @Test
    void aClickOnARowFiltersThePageAndTheLinkGivesAColleagueTheSameView() {
        page.open(url + "?range=all").click(REPORT, "DE").sees("#budgets", "not filtered by country");
        page.sees("#filters", "country is DE").sees("#count-users", "not filtered by country");
        page.click(REPORT, "spend");
        seesRowsOfShow("--where", "country=DE", "--sort", "spend");

        page.open(page.driver().getCurrentUrl()).sees("#filters", "country is DE");
        seesRowsOfShow("--where", "country=DE", "--sort", "spend");

        page.find(REPORT + " > .scroll tbody td").click();
        page.seesAll(ROWS, List.of("tea DE 3 3.00 1 1", "Total 3 3.00 1 1"));
        page.driver().navigate().back();
        page.seesAll("#filters a", List.of("country is DE ×"))
                .tabTo("#filters a")
                .press(Keys.ENTER);
        seesRowsOfShow("--sort", "spend");
    }

    @Test
    void choicesThatAreMadeBeforeThePageIsDrawnAgainAllHold() {
        page.open(url).sees(REPORT, "bikes");
        page.run(
                "arguments[0].forEach(text => [...document.links].find(link => link.text === text).click())",
                List.of("DE", "tea", "spend", "All time"));

        page.seesAll("#filters a", List.of("country is DE ×", "campaign is tea ×"));
        page.seesAll(ROWS, List.of("tea DE 3 3.00 1 1", "Total 3 3.00 1 1"));
        assertThat(page.driver().getCurrentUrl()).contains("sort.report=spend");
    }

    @Test
    void twoValuesOfOneFieldThatAreClickedQuicklyBothHold() {
        page.open(url + "?range=all").sees(REPORT, "old");
        page.run(
                "arguments[0].forEach(text => [...document.links].find(link => link.text === text).click())",
                List.of("tea", "old"));
        seesRowsOfShow("--where", "campaign=tea", "--where", "campaign=old");
        page.click(REPORT, "old").seesAll("#filters a", List.of("campaign is old ×"));
    }

    @Test
    void rowsAreAddedUpTestedAndTurnedAroundAsShowDoes() {
        page.open(url + "?range=all").click(REPORT + " .by", "campaign");
        seesRowsOfShow("--by", "campaign");
        page.tabTo(REPORT + " .plot").sees(REPORT + " .readout", "2024-01-31", "bikes 7", "tea 2");

        page.find(REPORT + " summary").click();
        page.find(REPORT + " .having option[value=spend]").click();
        page.find(REPORT + " .having input").sendKeys("0.5", Keys.ENTER);
        page.sees(REPORT + " .tests", "spend>0.5")
                .click(REPORT + " thead", "cpc")
                .click(REPORT + " thead [aria-sort]", "cpc");
        page.until(() -> page.find(REPORT + " [aria-sort=ascending]"));
        seesRowsOfShow("--by", "campaign", "--having", "spend>0.5", "--sort", "cpc", "--ascending");
        page.sees(REPORT + " tfoot", "Total 13 7.15");

        page.open(url + "?having.report=clicks%3E1")
                .sees(REPORT + " .tests", "lines>1")
                .sees(REPORT + " thead", "spend ÷ lines");
    }

    @Test
    void theTopOfEachValueAndTheDownloadEqualShow() {
        page.open(url + "?range=all&top.report=1&sort.report=people").click(REPORT, "for each country");
        String[] question = {"--top", "1", "--per", "country", "--sort", "people"};
        seesRowsOfShow(question);

        assertThat(Web.get(page.find(REPORT + " .download").getDomProperty("href"))
                        .body())
                .hasLineCount(3)
                .contains(project.rows(
                        "report",
                        Stream.concat(Stream.of("--total"), Stream.of(question)).toArray(String[]::new)));
    }

    @Test
    void aClosedRangeIsMarkedWithWhatHasChangedSinceAndItsStatementCanBeDownloaded() {
        page.open(url + "?range=all")
                .sees(
                        REPORT + " > .heading",
                        "closed up to 2024-01-30 by statement 1",
                        "1 row differs from what was billed")
                .seesAll(REPORT + " .statements tbody tr", List.of("1 the start 2024-01-30 1 0 CSV"))
                .seesAll(REPORT + " .unbilled tbody tr", List.of("2024-01-29 tea DE +1 0"));

        assertThat(Web.get(page.find(REPORT + " .statements a").getDomProperty("href"))
                        .body())
                .isEqualTo(
                        project.call("statement", "report", "--format", "csv").out());
        assertThat(Stream.of("report", "report/1", "report/2", "report/1?where=none=x", "none")
                        .map(path -> Web.get(url + "api/statements/" + path).statusCode()))
                .containsExactly(200, 200, 404, 400, 404);
    }

    @Test
    void aChartGivesExactValuesAndAChosenWindowItsLeadersAndChanges() {
        page.open(url + "?from=2024-01-29&to=2024-02-01&sort.report=spend").sees(REPORT, "Total");
        page.hover(REPORT + " .u-over").sees(REPORT + " .readout", "2024-01-30", "spend in all 3.25", "tea · DE 1.50");

        page.hover("h1").tabTo(REPORT + " .plot").sees(REPORT + " .readout", "2024-01-31", "spend in all 3.90");
        page.press(Keys.ARROW_LEFT).sees(REPORT + " .readout", "2024-01-30").press(Keys.ARROW_RIGHT, Keys.ENTER);

        page.sees(REPORT + " .chosen h3", "2024-01-31")
                .seesAll(
                        REPORT + " .halves > :first-child tbody tr",
                        List.of("tea DE 1.50", "tea FR 1.40", "bikes DE 0.75", "bikes FR 0.25"))
                .seesAll(
                        REPORT + " .halves > :last-child tbody tr",
                        List.of("bikes DE 0.25 0.75 +0.50", "bikes FR 0 0.25 +0.25", "tea FR 1.50 1.40 -0.10"));
    }

    @Test
    void thePageSaysWhatEachRuleAndEachConditionHasDone() {
        page.open(url)
                .sees("#ledger", "only: event", "only: country")
                .sees("#budgets", "tea 2024-01-31 2.90 of 4", "bikes 2024-01-31 1.00 of 4 25% spent")
                .sees("#events", "tea ran out of budget 2024-01-31 10:30:00", "spam was banned")
                .seesAll(
                        "#blocked tbody tr",
                        List.of("bots 1 25.0%", "budget 1 25.0%", "burst 1 25.0%", "flood 1 25.0%"));
        assertThat(page.texts("#ledger .bar"))
                .anyMatch(bar -> bar.matches(".*only: event.* 2"))
                .anyMatch(bar -> bar.matches(".*only: country.* 1"));

        page.click("#blocked", "budget").seesAll("#blocked tbody tr", List.of("budget 1 100.0%"));
        page.tabTo("#blocked .plot").sees("#blocked .readout", "2024-01-31 10:", "budget 1");
    }

    @Test
    void bansAreSearchedByValueAndOneThatHasEndedSaysSo() {
        page.open(url)
                .sees("#bans", "for more than 2 in 1m by user")
                .tabTo("#ban")
                .press("SPA");
        page.seesAll(".ban", List.of("spam ended user banned from 2024-01-31 12:00:00 until 2024-01-31 13:00:00"));

        page.open(url + "?ban=fly").sees(".ban", "fly in force");
    }

    @Test
    void recountsAndPartialCountsAreShown() {
        page.open(url)
                .sees("#recounts", "report: the totals are the same")
                .sees("#count-added", "partial", "recount --count added");
    }

    @Test
    void aLineIsExplainedByTheHeaderOfItsOwnFile() {
        page.open(url).sees("#ledger", "read").find("#line").sendKeys("2024-02-01 11:00,click,bot,tea,DE,1.50\n");
        page.sees("#steps", "blocked by bots", "judged as a new click");

        // A key cannot type a tab into a field.
        page.run("line.value = arguments[0]", "<img src=z>\t0\t2024-02-01\tDE\told\tclick");
        page.find("#explain button").click();
        page.sees("#steps", "user=\"<img src=z>\"", "result counted");
    }

    @ParameterizedTest
    @CsvSource({"390, 844", "1440, 900", "3840, 2160"})
    void everyValueCanBeReadAndStaysInItsPlace(int width, int height) {
        page.open(url + "?range=all")
                .resize(width, height)
                .sees("#count-users", LONG, "<img src=x>")
                .sees("#rejects", "<img src=y>")
                .sees("#events", RIGHT_TO_LEFT.substring(1));

        assertThat(page.texts("img")).isEmpty();
        page.until(() -> assertThat((List<?>) page.run("""
                const faults = [];
                const all = (selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
                if (document.documentElement.scrollWidth > innerWidth) faults.push('the page is too wide');
                for (const it of all(innerWidth > 1000 ? '.value, .scroll' : '.value, section > .scroll')) {
                  if (it.scrollWidth > it.clientWidth + 1) faults.push(`${it.innerText} is cut`);
                }
                for (const canvas of all('canvas')) {
                  const { width, height } = canvas;
                  const hasInk = (...area) => canvas.getContext('2d').getImageData(...area).data.some(Boolean);
                  const edges = [[0, 0, 1, height], [width - 1, 0, 1, height], [0, 0, width, 1], [0, height - 1, width, 1]];
                  if (!hasInk(0, 0, width, height) || edges.some((edge) => hasInk(...edge))) faults.push(`${canvas.closest('section').id} is clipped`);
                }
                const words = all('#events b').find((it) => it.textContent.includes(arguments[0])).nextSibling;
                const leftOf = (index) => {
                  const letter = new Range();
                  letter.setStart(words, index);
                  letter.setEnd(words, index + 1);
                  return letter.getBoundingClientRect().left;
                };
                if (leftOf(1) > leftOf(2)) faults.push('a value has reversed the words after it');
                return faults;
                """, RIGHT_TO_LEFT)).isEmpty());
    }

    @Test
    void aLinkWithAMistakeSaysWhatItIs() {
        page.open(url + "?where=county=DE").seesState("This view cannot be shown", "one of the fields");
        page.click("#refused", "Go back to the usual view").sees(REPORT, "Total");
    }
}
