package dev.clicksieve.launcher.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.launcher.fixture.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a pipeline file says {@code zone} and {@code per: ever}, and what the commands then print. */
class ZonesAndTotalsTest {
    private static final String AT_NIGHT = "2024-02-01T03:00:00Z,west,2";

    private Project project;

    @BeforeEach
    void writeTheProject(@TempDir Path folder) {
        project = new Project(folder)
                .write(
                        "log",
                        (AT_NIGHT + "\n").repeat(2) + "2024-02-01T09:00:00Z,west,2\n2024-02-02T09:00:00Z,west,2\n")
                .write("accounts.csv", "id,zone\nwest,america/los_angeles\nhome,\n")
                .pipeline("""
                name: ads
                source: {files: log}
                format: {type: csv, fields: [time, id, cost]}
                time: {field: time, zone: Europe/Berlin}
                tables:
                  account: {field: id, file: accounts.csv}
                limits:
                  daily: {by: [id], sum: cost, max: 3, per: 1d, zone: account.zone}
                  total: {by: [id], sum: cost, max: 5, per: ever}
                counts:
                  spend: {by: [id], sum: cost, window: 1d, zone: account.zone}
                  hours: {window: 1h, zone: Asia/Kolkata}
                """);
    }

    @Test
    void rowsEventsAndExplanationsGoByEachAccountsOwnDate() {
        project.drain();

        assertThat(project.rows("spend", "--from", "2024-01-31", "--to", "2024-02-01"))
                .containsExactly("2024-01-31T00:00:00,west,1,2");
        assertThat(project.rows("hours", "--to", "2024-02-01T09:00")).containsExactly("2024-02-01T08:00:00+05:30,1");
        assertThat(project.call("events", "--format", "json").succeeded().out())
                .containsOnlyOnce("\"window\"")
                .contains("\"window\":\"2024-01-31T00:00:00\"", "\"rule\":\"total\"");
        assertThat(project.call("explain", AT_NIGHT).succeeded().out())
                .contains("2 of 3 used in the window from 2024-01-31T00:00:00,", "blocked by daily");
        assertThat(project.call("explain", "2024-03-01,west,2").succeeded().out())
                .contains("more than 5 of cost in total", "4 of 5 used in total");
        assertThat(project.call("events").succeeded().out()).contains("total");
    }

    @Test
    void aRecountSaysWhenItTakesATotalOverItsMax() {
        project.drain().edit("max: 3,", "max: 4,");

        Project.Said recount =
                project.call("recount", "--from", "2024-01-31", "--to", "2024-02-01", "--reorder", "--yes");

        assertThat(recount.succeeded().err())
                .contains("limit total is over its max for 'west' (6 of 5)", "to 2024-02-01T00:00:00,");
        assertThat(project.drain()
                        .call("status", "--format", "json")
                        .succeeded()
                        .out())
                .contains("\"flags\":[\"--reorder\"]");
        assertThat(project.call("status").out()).contains(" --reorder, changed rows: ");
    }

    @Test
    void aRecountOfSomeDaysWarnsOfAChangedTableOfZones() {
        project.drain().write("accounts.csv", "id,zone\nwest,Asia/Tokyo\n");

        assertThat(project.call("recount", "--to", "2024-02-02", "--accept", "account", "--dry-run")
                        .succeeded()
                        .err())
                .contains("Table account gives zones.");
        assertThat(project.call("recount", "--accept", "account", "--dry-run")
                        .succeeded()
                        .err())
                .doesNotContain("gives zones");
    }

    @Test
    void checkNamesADailyBudgetThatLacksTheZoneOfTheCounts() {
        assertThat(project.call("check").succeeded().err()).doesNotContain("has no zone");

        assertThat(project.edit("per: 1d, zone: account.zone", "per: 1d")
                        .call("check")
                        .succeeded()
                        .err())
                .containsOnlyOnce("has no zone")
                .contains("limit daily", "give it zone: account.zone");
    }

    @Test
    void anUnknownZoneMakesATableMalformed() {
        project.append("accounts.csv", "east,Asia/Tokio\n");

        assertThat(project.call("check").err()).contains("accounts.csv:4: zone has 'Asia/Tokio', which is no zone");
    }

    @Test
    void anUnknownZoneInALineIsThePipelinesAndRaisesANotice() {
        project.edit("1d, zone: account.zone}\n  hours", "1d, zone: id}\n  hours")
                .drain();

        assertThat(project.rows("spend")).containsExactly("2024-02-01T00:00:00,west,2,4");
        assertThat(project.notices()).contains("the field id has had values that are no zone", "'west'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
Asia/Kolkata > Asia/Kolkatta > a zone such as UTC or Asia/Shanghai, or the name of a field
Asia/Kolkata > account.zone > needs windows of whole days
window: 1h, zone > zone > needs windows
Asia/Kolkata > area > has no field 'area'
per: ever > per: ever, remember: 1d > cannot be given with per: ever
window: 1h > window: ever > a span such as
""")
    void aWrongSettingIsNamed(String before, String after, String message) {
        assertThat(project.edit(before, after).call("check").err()).contains("p.yaml:", message);
    }
}
