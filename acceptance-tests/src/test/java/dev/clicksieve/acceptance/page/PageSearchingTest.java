package dev.clicksieve.acceptance.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Browser;
import dev.clicksieve.adapters.web.Dashboard;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.launcher.run.ServedFile;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.rig.Rig;
import dev.clicksieve.rig.Web;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** Finding one thing among many on the page, in a real browser: a key, a ban, a budget, an event, a reject's cause. */
class PageSearchingTest {

    private static final String USERS = "#count-users";
    private static final String LONG_KEY = "k".repeat(400);
    private static final String REVERSING = "ab\u202Ecd";

    @RegisterExtension
    static final Browser page = new Browser();

    private static Dashboard server;
    private static String url;

    /** Each of the users u1 to u150 is banned, u1 first. The log with the five latest bans is read before the other. */
    @BeforeAll
    static void countAndServe(@TempDir Path folder) throws IOException {
        String header = "time,user,campaign,price\n";
        IntFunction<String> banned =
                user -> (LocalDateTime.of(2024, 1, 31, 10, 0).plusMinutes(user) + ",u" + user + ",thé,0\n").repeat(2);
        Project project = new Project(folder)
                .pipeline("""
                name: many
                source: {files: logs}
                format: csv
                time: {field: time, zone: Europe/Berlin}
                fields: {login: {from: user, take: lower}}
                blacklists:
                  former: {field: login, values: [trudy]}
                  manual: {field: user}
                  staff: {field: user, match: contains, values: [admin]}
                limits:
                  burst: {by: [user], max: 1, per: 1d, ban: {field: user, for: 20000d}}
                  budget: {by: [campaign], sum: price, max: 100, per: 1d}
                counts:
                  users: {by: [user], window: 1d}
                  campaigns: {by: [campaign], window: 1d, sum: price}
                """)
                .write("logs/1.csv", header + linesOf(146, 150, banned))
                .drain()
                .write(
                        "logs/2.csv",
                        header + linesOf(1, 145, banned) + "2024-01-31 09:00,long," + LONG_KEY + ",1\n"
                                + linesOf(
                                        1,
                                        2100,
                                        user -> "2024-01-30 09:00,v" + user + ",c" + user + "," + (user == 7 ? 90 : 1)
                                                + "\n"))
                .write("logs/3.csv", "user;time;campaign;price\n2024-01-31 09:00,other,tea,1\n" + REVERSING + "\n");
        Files.write(
                folder.resolve("logs/3.csv"),
                ("x" + "y".repeat(5000) + ";;;;;\n").getBytes(UTF_8),
                StandardOpenOption.APPEND);
        project.drain()
                .call("blacklist add", "manual", "mallory", "--for", "9000d", "--reason", "ticket 12")
                .succeeded();
        server = new Dashboard(
                new ServedFile(folder.resolve("p.yaml"), PipelineFile.read(folder.resolve("p.yaml"), Map.of())),
                InetSocketAddress.createUnresolved(Rig.LOOPBACK, 0),
                "");
        url = server.url();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static String linesOf(int first, int last, IntFunction<String> lines) {
        return IntStream.rangeClosed(first, last).mapToObj(lines).collect(Collectors.joining());
    }

    @Test
    void oneSearchSaysWhatBlocksAValueAndTheExactMatchComesFirst() {
        page.open(url).sees("#bans", "u150").find("#ban").sendKeys("u1");
        page.sees(
                        ".verdict",
                        "u1 is blocked",
                        "limit burst",
                        "because: more than 1 in 1d by user",
                        "until 2078-11-03 10:01:00")
                .until(() -> assertThat(page.texts(".ban b")).hasSize(50).startsWith("u1", "u150"));

        page.open(url + "?ban=mallory")
                .sees(".verdict", "mallory is blocked", "blacklist manual", "because: ticket 12", "until 20");
        page.open(url + "?ban=sysadmin")
                .sees(".verdict", "sysadmin is blocked", "admin blacklist staff", "until it is removed");
        page.open(url + "?ban=Trudy").sees(".verdict", "Trudy is blocked", "trudy blacklist former");
        page.open(url + "?ban=MALL").sees(".verdict", "MALL is not blocked").sees(".similar", "mallory");
    }

    @Test
    void aKeyBeyondTheTopIsFoundBySearchingOrByTurningPages() {
        page.open(url + "?top.users=100").sees(USERS, "1 to 100 of 151 rows");
        assertThat(page.texts(USERS + " tbody th")).doesNotContain("u99");

        page.click(USERS, "Next")
                .sees(USERS, "101 to 151 of 151 rows", "u99")
                .find(USERS + " .search")
                .sendKeys("U99");
        page.seesAll(USERS + " :is(tbody, tfoot) tr", List.of("u99 1", "Total 1"));
    }

    @Test
    void aBudgetWithThousandsOfKeysListsItsFullest() {
        page.open(url + "?from=2024-01-30&to=2024-01-31")
                .sees("#budgets", "Only the fullest keys are known for 2024-01-30")
                .sees("#budgets .bar", "c7 2024-01-30 90 of 100");
        assertThat(page.texts("#budgets .bar")).hasSize(50);
    }

    @Test
    void eventsAreNewestFirstWithMoreOnRequest() {
        page.open(url)
                .until(() -> assertThat(page.texts("#events b"))
                        .hasSize(50)
                        .startsWith("u150", "u149")
                        .endsWith("u101"));
        page.click("#events", "Show more")
                .until(() -> assertThat(page.texts("#events b")).hasSize(150).endsWith("u1"));
    }

    /** One of them would fit the header of the other files, and one is longer than is kept of it. */
    @Test
    void eachRejectGetsItsOwnVerdictFromExplain() {
        page.open(url).until(() -> assertThat(page.texts(".reject")).hasSize(3));
        for (int nth = 1; nth <= 3; nth++) {
            String reject = ".reject:nth-child(" + nth + ")";
            page.run(
                    "steps.replaceChildren(); getSelection().selectAllChildren(document.querySelector(arguments[0])); line.value = getSelection()",
                    reject + " code");
            page.find("#explain button").click();
            page.sees(
                    "#steps",
                    "result rejected as " + page.text(reject + " .pair > span") + ": "
                            + page.text(reject + " > :last-child small"));
        }
        page.run("steps.replaceChildren()");
        page.find(".reject:last-child button").click();
        page.sees("#steps", "result rejected", "as new text, and by today's rules, it would be counted");
    }

    @Test
    void aCharacterThatReversesTextIsShownAndReversesNothing() {
        page.open(url)
                .sees("#rejects", "cd")
                .find("#line")
                .sendKeys("2024-01-31 09:00," + REVERSING + ",tea,1", Keys.ENTER);
        page.sees("#steps", "result counted");

        assertThat((List<?>) page.run("""
                return [...document.querySelectorAll(':is(#rejects, #steps) .unseen')].map((mark) => {
                  const leftOf = (index) => {
                    const letter = new Range();
                    letter.setStart(mark.nextSibling, index);
                    letter.setEnd(mark.nextSibling, index + 1);
                    return letter.getBoundingClientRect().left;
                  };
                  return `${mark.closest('[id]').id} ${mark.dataset.code} ${leftOf(0) < leftOf(1) ? 'in order' : 'reversed'}`;
                });
                """))
                .map(String::valueOf)
                .containsOnly("rejects U+202E in order", "steps U+202E in order");
    }

    @Test
    void aBudgetsKeyThatIsTooLongToKeepIsNoLink() {
        page.open(url).sees("#budgets", LONG_KEY.substring(0, 300) + "…").seesAll("#budgets a", List.of("thé"));
    }

    @Test
    void aDownloadNamesItsPeriodAndItsEncoding() {
        page.open(url + "?where=campaign=thé").sees("#count-campaigns", "1 of 1 row");

        HttpResponse<String> file =
                Web.get(page.find("#count-campaigns .download").getDomProperty("href"));

        assertThat(file.headers().firstValue("Content-Disposition").orElseThrow())
                .endsWith("campaigns-2024-01-31.csv");
        assertThat(file.body())
                .isEqualTo(
                        "\uFEFFperiod_start,period_end,campaign,clicks,sum,partial\n2024-01-31T00:00:00+01:00,2024-02-01T00:00:00+01:00,thé,150,0,\n");
    }

    @Test
    void thePageIgnoresTheParametersOfOthersAndTheApiDoesNot() {
        page.open(url + "?utm_source=mail&top.users=3&fbclid=x").sees(USERS, "1 to 3 of 151 rows");

        assertThat(Web.get(url + "api/overview?utm_source=mail").statusCode()).isEqualTo(400);
    }
}
