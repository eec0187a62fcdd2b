package dev.clicksieve.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.launcher.fixture.Billing;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.SharedRedis;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A tracker's log goes in, and the report that an advertiser is billed from comes out. */
class BillingTest {
    private final Billing billing = new Billing();

    @TempDir
    Path folder;

    private static String click(String time, int ad, String uid) {
        return "100.64.0.5 - - [01/Mar/2024:%s +0100] \"GET /c?ad=%d&uid=%s HTTP/1.1\" 302 0 \"-\" \"-\" \"-\""
                .formatted(time, ad, uid);
    }

    @ParameterizedTest
    @CsvSource({"broadcast, false", "broadcast, true", "join, false", "join, true", "sql, false", "sql, true"})
    void theJobGivesTheModelsNumbers(String strategy, boolean onRedis) {
        List<String> lines = billing.lines(onRedis ? 1 : 2, 9000);
        Project project = billing.project(
                folder,
                "source: {files: log}\nstrategy: " + strategy
                        + (onRedis ? "\nstore: " + SharedRedis.fresh().url() : ""));

        project.append("log", String.join("\n", lines.subList(0, 1000)) + "\n").drain();
        project.append("log", String.join("\n", lines.subList(1000, lines.size())) + "\n")
                .drain();

        billing.requireResultsOf(lines, project);
        assertThat(project.ledger().blocked()).containsOnlyKeys("datacenter", "double-click", "budget");
        assertThat(project.<List<Row>>results(results -> results.rows("report")))
                .allSatisfy(row -> {
                    assertThat(row.valueOf("gross"))
                            .contains(row.valueOf("net")
                                    .orElseThrow()
                                    .add(row.valueOf("invalid").orElseThrow()));
                    assertThat(
                                    row.key().containsValue("winter")
                                            ? row.valueOf("spend").orElseThrow()
                                            : BigDecimal.ZERO)
                            .isLessThanOrEqualTo(new BigDecimal(25));
                });
    }

    @Test
    void aCountNeverChangesAnother() {
        List<String> lines = billing.lines(3, 3000);
        Project project = billing.project(folder, "source: {files: log}")
                .edit(
                        "counts:\n",
                        "counts:\n  other: {by: [site, _rule], of: [counted, blocked], sum: agent, measures: {sites: {distinct: site}}}\n")
                .write("log", String.join("\n", lines) + "\n")
                .drain();
        Project alone = billing.project(folder.resolve("alone"), "source: {files: ../log}")
                .drain();

        assertThat(List.of(project.rows("report"), project.rows("why")))
                .isEqualTo(List.of(alone.rows("report"), alone.rows("why")));
        assertThat(project.ledger().unsummed()).containsKey("other");
        assertThat(project.ledger().blocked()).isEqualTo(alone.ledger().blocked());
    }

    @Test
    void aSpentBudgetIsAnnouncedExplainedAndRaisedDuringTheRun() {
        SharedRedis redis = SharedRedis.fresh();
        redis.ask("XGROUP", "CREATE", "clicksieve:{model}:events", "ad-server", "0", "MKSTREAM");
        Project project = billing.project(folder, "source: {files: log}\nstore: " + redis.url())
                .write("ads.csv", "id,campaign,cpc,budget\n1,winter,0.40,1\n2,=brand,5,\n")
                .write(
                        "log",
                        String.join(
                                "\n",
                                click("10:00:00", 1, "a"),
                                click("10:00:09", 1, "a"),
                                click("10:00:10", 1, "a"),
                                click("10:01:00", 1, "b"),
                                click("10:01:00", 2, "b"),
                                ""));

        try (Child run = Installed.start(project, "run", "p.yaml")) {
            project.untilRead(5);
            assertThat(redis.ask("XLEN", "clicksieve:{model}:events")).isEqualTo("1");
            assertThat(project.call("events").lines())
                    .endsWith("2024-03-01T10:01:00+01:00 budget budget winter max 1, window 2024-03-01T00:00:00+01:00");
            assertThat(project.call("explain", click("10:00:15", 1, "a")).lines())
                    .contains(
                            "limit double-click more than 1 within 10s; it repeats the click at 2024-03-01T10:00:10+01:00");
            assertThat(project.call("explain", click("11:00:00", 1, "a")).lines())
                    .contains(
                            "limit budget more than 1 of ad.cpc in 1d; 0.80 of 1 used in the window from 2024-03-01T00:00:00+01:00, and this click costs 0.40",
                            "count report +0 for {\"ad.campaign\":\"winter\"} in the window from 2024-03-01T00:00:00+01:00, gross +1, invalid +1");

            project.write("ads.csv", "id,campaign,cpc,budget\n1,winter,0.40,2\n2,=brand,5,\n");
            run.says("table ad has changed");
            project.append("log", click("10:02:00", 1, "c") + "\n").untilRead(6);
        }

        assertThat(project.call("show", "report", "--format", "csv", "--sort", "spend", "--total")
                        .out())
                .isEqualTo("""
        ad.campaign,lines,impressions,gross,invalid,net,spend,people,ctr
        '=brand,1,0,1,0,1,5,1,
        winter,3,0,5,2,3,1.20,2,
        """);
        assertThat(project.call("show", "why", "--where", "_rule=budget").lines())
                .endsWith(
                        "window ad.campaign geo.country_code _rule clicks",
                        "2024-03-01T00:00:00+01:00 winter unknown budget 1");
        assertThat(project.call("show", "report", "--sort", "cost").status()).isEqualTo(2);
    }

    @Test
    void aRedisUserWhoMayNotAddEventsIsRefusedAtTheStart() {
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder)) {
            redis.ask("ACL", "SETUSER", "app", "on", ">secret", "~clicksieve:*", "+@all", "-@stream");
            Project project = billing.project(
                            folder,
                            "source: {files: log}\nstore: " + redis.url().replace("//", "//app:secret@"))
                    .write("log", "");

            assertThat(project.call("run", "--drain").err())
                    .contains("add +xadd")
                    .doesNotContain("secret");
        }
    }

    @Test
    void everyMistakeInALimitOrAMeasureHasItsLine() {
        Project.Said said = new Project(folder).pipeline("""
        name: wrong
        source: {listen: 0}
        format: {type: csv, fields: [ad, price]}
        limits:
          both: {by: [ad], max: 1, per: 1d, within: 10s}
          neither: {by: [ad], max: 1.5}
          banning: {by: [ad], max: budget, per: 1mo, sum: price, ban: {field: ad, for: 1d}}
        counts:
          report:
            by: [_rule]
            measures:
              ctr: {ratio: [net, clicks]}
              two: {sum: price, distinct: ad}
              odd: {of: [rejected]}
        """).call("check");

        assertThat(said.status()).isEqualTo(2);
        assertThat(said.err())
                .contains(
                        ":5: limits.both: has both per and within",
                        ":6: limits.neither.per: is required, unless within",
                        ":6: limits.neither.max: must be a whole number",
                        ":7: limits.banning.max: the format has no field 'budget'",
                        ":7: limits.banning.ban: cannot be given for a budget",
                        ":10: counts.report.by: _rule is only for a count",
                        ":12: counts.report.measures.ctr.ratio: the count has no measure 'net'",
                        ":13: counts.report.measures.two: has both sum and distinct",
                        ":14: counts.report.measures.odd.of: must list");
    }
}
