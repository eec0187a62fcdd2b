package dev.clicksieve.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.launcher.fixture.Project;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the partners that {@code pick} finds with those of DuckDB's {@code ASOF JOIN}. */
class PickTest {
    private static final long FIRST = Instant.parse("2024-03-25T00:00:00Z").toEpochMilli();
    private static final int LINES = 3000;

    private static final String PIPELINE = """
            name: picks
            source: {files: '*.csv'}
            format: csv
            time: {field: time}
            batch: {interval: 10ms, max-rate: %d}
            joins:
              latest:   {only: {event: [purchase]}, to: {event: [click]}, by: [uid], within: %2$dms, wait: 5s, pick: last}
              earliest: {only: {event: [purchase]}, to: {event: [click]}, by: [uid], within: %2$dms, wait: 5s, pick: first}
            counts:
              pairs: {only: {event: [purchase]}, by: [n, latest.n, earliest.n]}
            """;

    /** An {@code ASOF JOIN} has no rule for ties, so each user's clicks of one moment are taken together first. */
    private static final String PAIRS = """
            WITH lines AS (FROM read_csv('%s', types = {'time': 'BIGINT', 'n': 'BIGINT', 'uid': 'VARCHAR'})),
                clicks AS (SELECT uid, time, min(n) AS least, max(n) AS most FROM lines WHERE event = 'click' GROUP BY ALL),
                purchases AS (SELECT *, time - %d AS since FROM lines WHERE event = 'purchase')
            SELECT concat_ws(',', p.n,
                CASE WHEN l.time >= p.since THEN l.most::VARCHAR ELSE 'unknown' END,
                CASE WHEN e.time <= p.time THEN e.least::VARCHAR ELSE 'unknown' END, 1)
            FROM purchases p
            ASOF LEFT JOIN clicks l ON p.uid = l.uid AND p.time >= l.time
            ASOF LEFT JOIN clicks e ON p.uid = e.uid AND p.since <= e.time
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void thePartnersAreThoseOfAnAsOfJoinHoweverTheLogsAreCut(long seed) throws SQLException {
        Random random = new Random(seed * 7919);
        int within = 500 * (1 + random.nextInt(40));
        Project project = new Project(folder).pipeline(PIPELINE.formatted(3000 << (2 * (seed % 3)), within));
        writeLogs(project, random);

        List<String> expected = new ArrayList<>();
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
                Statement query = duckDb.createStatement();
                ResultSet rows = query.executeQuery(PAIRS.formatted(project.path("*.csv"), within))) {
            while (rows.next()) {
                expected.add(rows.getString(1));
            }
        }
        assertThat(project.drain().rows("pairs")).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
    }

    /** Many lines share a time, and some are up to four seconds late. All clicks of a user are in one log. */
    private static void writeLogs(Project project, Random random) {
        int users = 1 + random.nextInt(40);
        List<StringBuilder> logs = Stream.generate(() -> new StringBuilder("n,time,event,uid\n"))
                .limit(1 + random.nextInt(3))
                .toList();
        for (int n = 0; n < LINES; n++) {
            long time = FIRST + 500L * (n / 4 - (random.nextInt(5) == 0 ? random.nextInt(9) : 0));
            int user = random.nextInt(users);
            boolean isClick = random.nextInt(3) > 0;
            logs.get(isClick ? user % logs.size() : random.nextInt(logs.size()))
                    .append(n + "," + time + (isClick ? ",click,u" : ",purchase,u") + user + "\n");
        }
        IntStream.range(0, logs.size())
                .forEach(log -> project.write(log + ".csv", logs.get(log).toString()));
    }
}
