package dev.clicksieve.acceptance.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.launcher.fixture.Project;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares a bill by dated prices with the one that DuckDB's {@code ASOF JOIN} gives. */
class PricesByDateTest {
    private static final int ADS = 200;
    private static final long FIRST = Instant.parse("2024-03-25T00:00:00Z").toEpochMilli();
    private static final String PIPELINE = """
            name: network
            source: {files: log.csv}
            format: csv
            time: {field: time, zone: Europe/Berlin}
            fields:
              click_cost: {only: {event: [click]}, from: ad.cpc}
              view_cost:  {only: {event: [view]}, multiply: [ad.cpm, 0.001]}
              cost:       {from: [click_cost, view_cost]}
            tables:
              ad: {field: id, valid-from: since, %s}
            counts:
              bill: {by: [id], sum: cost}
            """;
    private static final String BILL = """
            SELECT l.id::VARCHAR,
                   coalesce(sum(CASE event WHEN 'click' THEN cpc WHEN 'view' THEN cpm * 0.001 END), 0),
                   count(*) FILTER (event <> 'purchase' AND since IS NULL)
            FROM read_csv('%s') l
            ASOF LEFT JOIN read_csv('%s', types = {'cpc': 'DECIMAL(9, 2)', 'cpm': 'DECIMAL(9, 2)'}) a
              ON l.id = a.id AND l.time >= a.since
            GROUP BY ALL
            """;

    private final Random random = new Random(1);

    @TempDir
    Path folder;

    /** Few times are drawn, so that many lines fall on the very millisecond of a price, or next to it. */
    private long timeOnDay(int day) {
        return FIRST + day * 86_400_000L + random.nextInt(3);
    }

    private String prices() {
        StringBuilder rows = new StringBuilder("id,since,cpc,cpm\n");
        for (int ad = 0; ad < ADS; ad++) {
            for (int day = random.nextInt(3); day < 14; day += 1 + random.nextInt(3)) {
                rows.append(ad + "," + timeOnDay(day) + "," + price() + "," + price() + "\n");
            }
        }
        return rows.toString();
    }

    private BigDecimal price() {
        return BigDecimal.valueOf(random.nextInt(1000), 2);
    }

    private String log() {
        StringBuilder lines = new StringBuilder("time,event,id\n");
        String[] events = {"view", "view", "click", "purchase"};
        for (int line = 0; line < 20_000; line++) {
            lines.append(timeOnDay(random.nextInt(14)) + "," + events[random.nextInt(events.length)] + ","
                    + random.nextInt(ADS + 5) + "\n");
        }
        return lines.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"file: ads.csv", "key: id"})
    void theBillIsThatOfAnAsOfJoin(String origin) throws SQLException {
        Project project = new Project(folder)
                .pipeline(PIPELINE.formatted(origin))
                .write("ads.csv", prices())
                .write("log.csv", log());
        if (!origin.startsWith("file")) {
            project.call("table load", "ad", project.path("ads.csv")).succeeded();
        }
        Map<String, BigDecimal> billed = new HashMap<>();
        project.drain()
                .results(results -> results.rows("bill"))
                .forEach(row ->
                        billed.put(row.key().get("id"), row.sum().orElseThrow().stripTrailingZeros()));

        Map<String, BigDecimal> expected = new HashMap<>();
        long unpriced = 0;
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
                Statement query = duckDb.createStatement();
                ResultSet rows = query.executeQuery(BILL.formatted(project.path("log.csv"), project.path("ads.csv")))) {
            while (rows.next()) {
                expected.put(rows.getString(1), rows.getBigDecimal(2).stripTrailingZeros());
                unpriced += rows.getLong(3);
            }
        }
        assertThat(billed).hasSize(ADS + 5).isEqualTo(expected);
        assertThat(project.ledger().unsummed()).isEqualTo(Map.of("bill", unpriced));
    }
}
