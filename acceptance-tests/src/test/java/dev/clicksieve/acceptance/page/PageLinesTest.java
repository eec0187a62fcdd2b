package dev.clicksieve.acceptance.page;

import dev.clicksieve.acceptance.rig.Browser;
import dev.clicksieve.adapters.web.Dashboard;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.launcher.run.ServedFile;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.rig.Rig;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The way from a row of a count to the lines behind it, in a real browser. */
class PageLinesTest {

    @RegisterExtension
    static final Browser page = new Browser();

    private static Dashboard server;

    @BeforeAll
    static void countAndServe(@TempDir Path folder) {
        new Project(folder)
                .pipeline("""
                name: shop
                source: {files: clicks.csv}
                format: csv
                time: {field: time, zone: Asia/Shanghai}
                limits:
                  second: {by: [user], max: 1, per: 1d, mode: observe}
                counts:
                  report: {by: [campaign, country], window: 1d}
                  trial: {of: [observed], by: [user, _rule]}
                output: {files: out}
                """)
                .write("clicks.csv", """
                time,user,campaign,country
                2024-01-30 11:00,bob,tea,FR
                2024-01-31 09:00,bob,bikes,DE
                2024-01-31 09:30,ann,tea,DE
                2024-01-31 10:00,bob,tea,FR
                """)
                .drain()
                .call("recount", "--count", "report", "--yes")
                .succeeded();
        Path file = folder.resolve("p.yaml");
        server = new Dashboard(
                new ServedFile(file, PipelineFile.read(file, Map.of())),
                InetSocketAddress.createUnresolved(Rig.LOOPBACK, 0),
                "");
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void aRowLeadsToItsLines() {
        page.open(server.url() + "?where=campaign=tea&where=country=FR")
                .seesAll("#count-report > .scroll tbody th", List.of("tea", "FR"))
                .find("#count-report tbody .lines")
                .click();

        page.sees(".lines-of", "The lines behind tea · FR", "This range was recounted")
                .seesAll(".lines-of th", List.of("time", "verdict", "user", "_id"))
                .seesAll(".lines-of td:nth-child(-n+3)", List.of("2024-01-31 10:00:00", "counted", "bob"));
    }

    @Test
    void aRowOfObservedLinesLeadsToAllLinesOfItsKey() {
        page.open(server.url())
                .sees("#count-trial", "bob")
                .find("#count-trial tbody .lines")
                .click();

        page.sees(".lines-of", "does not say which lines a rule has observed")
                .seesAll(
                        ".lines-of time", List.of("2024-01-31 10:00:00", "2024-01-31 09:00:00", "2024-01-30 11:00:00"));
    }
}
