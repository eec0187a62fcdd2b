package dev.clicksieve.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.ManualPage;
import dev.clicksieve.launcher.fixture.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The commands of the page on fraud print what it shows, and give what DuckDB does. */
@EnabledIfEnvironmentVariable(
        named = "CLICKSIEVE_REAL_DATA",
        matches = ".+",
        disabledReason = "CLICKSIEVE_REAL_DATA names no folder of public data")
class FraudPageTest {
    private static final ManualPage PAGE = ManualPage.at("docs/fraud.md");

    /** An app is observed if ten others came before it in the log, for its address and its Chinese day. */
    private static final String OBSERVED = """
            WITH days AS (SELECT *, (click_time + INTERVAL 8 HOUR)::DATE AS day FROM clicks),
                places AS (SELECT "..ip", day, app, rank() OVER (PARTITION BY "..ip", day ORDER BY min(rowid)) AS place
                    FROM (SELECT rowid, *, (click_time + INTERVAL 8 HOUR)::DATE AS day FROM clicks) GROUP BY "..ip", day, app)
            SELECT concat_ws(',', "..ip", 'app-hopping', count(*), sum(is_attributed))
            FROM days JOIN places USING ("..ip", day, app) WHERE place > 10 GROUP BY "..ip"
            """;

    private static final String BY = """
            SELECT concat_ws(',', %s, count(*), count(DISTINCT app), sum(is_attributed)) FROM clicks GROUP BY %1$s HAVING count(*) >= %d
            """;

    @TempDir
    static Path folder;

    private static Project project;

    @BeforeAll
    static void count() throws IOException {
        Files.copy(
                Path.of(System.getenv("CLICKSIEVE_REAL_DATA"), "talkingdata/train_sample.csv"),
                folder.resolve("train_sample.csv"));
        project = new Project(folder).pipeline(PAGE.blocks("yaml").get(0)).drain();
    }

    @Test
    void eachShowPrintsWhatThePageDoes() {
        assertThat(PAGE.steps())
                .filteredOn(step -> step.command().contains(" show "))
                .hasSize(4)
                .allSatisfy(step -> {
                    String[] arguments =
                            step.command().replace("'", "").split("yaml ", 2)[1].split(" ", -1);
                    assertThat(project.call("show", arguments).out()).matches(step.output());
                });
    }

    @Test
    void allRowsAreThoseOfDuckDb() throws SQLException {
        UnaryOperator<String> withoutTheRate = row -> row.substring(0, row.lastIndexOf(','));
        assertThat(project.rows("trial").stream().sorted()).isEqualTo(ask(OBSERVED));
        assertThat(project.rows("clicks", "--by", "ip").stream()
                        .map(withoutTheRate)
                        .sorted())
                .isEqualTo(ask(BY.formatted("\"..ip\"", 0)));
        assertThat(project.rows("clicks", "--by", "channel", "--having", "lines>=2000").stream()
                        .map(withoutTheRate)
                        .sorted())
                .isEqualTo(ask(BY.formatted("channel", 2000)));
    }

    private static List<String> ask(String sql) throws SQLException {
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
                Statement query = duckDb.createStatement()) {
            query.execute("CREATE TABLE clicks AS FROM read_csv('" + project.path("train_sample.csv") + "')");
            List<String> found = new ArrayList<>();
            try (ResultSet rows = query.executeQuery(sql)) {
                while (rows.next()) {
                    found.add(rows.getString(1));
                }
            }
            return found.stream().sorted().toList();
        }
    }
}
