package dev.clicksieve.launcher.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.launcher.fixture.Project;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinesTest {
    private static final String PIPELINE = """
            name: ads
            source: {files: log.csv}
            format: csv
            time: {field: time, zone: Europe/Berlin}
            tables: {ad: {field: id, file: ads.csv}}
            blacklists: {bots: {field: user, values: [u0]}}
            limits: {budget: {by: [ad.campaign], sum: ad.cpc, max: 3, per: 1d, zone: ad.zone}}
            counts:
              report:
                only: {user: {not: [u1]}}
                by: [ad.campaign]
                window: 1d
                zone: ad.zone
                measures:
                  gross: {only: {rule: [click]}, of: [counted, blocked]}
                  invalid: {only: {_rule: {not: [budget]}}, of: [blocked]}
                  spend: {sum: ad.cpc}
            output: {files: out, format: %s}
            """;

    @TempDir
    Path folder;

    /** The field {@code rule} has the name of one of the output's own columns, and ad 3 has no row. */
    private Project counted(String format) {
        Random random = new Random(29);
        Instant start = Instant.parse("2024-03-30T12:00:00Z");
        String log = IntStream.range(0, 200)
                .mapToObj(i -> start.plusSeconds(600L * i) + ",u" + random.nextInt(6) + "," + (1 + random.nextInt(3))
                        + "," + (random.nextBoolean() ? "click" : "view") + "\n")
                .collect(Collectors.joining("", "time,User,id,rule\n", ""));
        return new Project(folder)
                .write("log.csv", log)
                .write("ads.csv", "id,campaign,cpc,zone\n1,west,0.40,America/Los_Angeles\n2,east,0.25,Asia/Kolkata\n")
                .pipeline(PIPELINE.formatted(format))
                .drain();
    }

    private static List<Map<?, ?>> lines(Project project, String options) {
        String json = project.call("lines", (options + " --format json").split(" ", -1))
                .succeeded()
                .out();
        return Json.readList(json, Object.class).stream()
                .<Map<?, ?>>map(line -> (Map<?, ?>) line)
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "parquet"})
    void everyNumberOfAReportIsMadeOfExactlyItsLines(String format) {
        Project project = counted(format);
        List<Row> rows = project.results(results -> results.rows("report"));

        assertThat(rows).hasSizeGreaterThan(6).allSatisfy(row -> {
            LocalDate day = row.window().orElseThrow().toLocalDate();
            String ofRow = "--count report --where ad.campaign=" + row.key().get("ad.campaign") + " --from " + day
                    + " --to " + day.plusDays(1);
            for (String measure : List.of("lines", "gross", "invalid")) {
                assertThat(lines(project, ofRow + " --measure " + measure))
                        .hasSize(row.valueOf(measure).orElseThrow().intValueExact());
            }
            assertThat(lines(project, ofRow + " --measure spend").stream()
                            .map(line -> line.get("ad.cpc").toString().replace("unknown", "0"))
                            .map(BigDecimal::new)
                            .reduce(BigDecimal.ZERO, BigDecimal::add))
                    .isEqualByComparingTo(row.valueOf("spend").orElseThrow());
        });
        assertThat(lines(project, "--of counted,blocked"))
                .map(line -> line.get("_time").toString())
                .hasSize(200)
                .isSorted();
        assertThat(lines(project, "--where _rule=bots --where rule=click"))
                .isNotEmpty()
                .allSatisfy(line -> {
                    assertThat(line.get("text").toString()).contains(",u0,").endsWith(",click");
                    assertThat(line.get("origin").toString()).endsWith("log.csv");
                });
    }

    @Test
    void keysOfJsonThatDifferInCaseAreOtherFieldsAndNoHeadingComesTwice() {
        Project project = new Project(folder).write("log", """
                {"c":"tea","event":"click"}
                {"c":"tea","Event":"click"}
                {"C":"tea","event":"click"}
                {"c":"bot","text":"hello"}
                """).pipeline("""
                name: ads
                source: {files: log}
                format: json
                blacklists: {bots: {field: c, values: [bot]}}
                counts: {r: {by: [c], measures: {net: {only: {event: [click]}}}}}
                output: {files: out}
                """).drain();

        assertThat(lines(project, "--count r --measure net --where c=tea")).hasSize(1);
        assertThat(project.call("lines", "--format", "csv").out()).containsOnlyOnce("_other.text");
        assertThat(project.call("lines", "--where", "d=tea").succeeded().err()).contains("No line was found");
    }

    @Test
    void aRecountedRangeIsNamedAndItsOwnFolderCanBeRead() {
        Project project = counted("json").edit("[u0]", "[u0, u2]");
        project.call("recount", "--yes", "--output", project.path("restated")).succeeded();

        assertThat(project.call("lines", "--where", "user=u2", "--where", "_rule=bots")
                        .succeeded())
                .satisfies(said -> assertThat(said.lines()).hasSize(1))
                .satisfies(said -> assertThat(said.err()).contains("was recounted", "--in"));
        assertThat(lines(project, "--where user=u2 --in " + project.path("restated")))
                .isNotEmpty()
                .allMatch(line -> line.get("_rule").equals("bots"));
        assertThat(project.call("lines", "--format", "csv").out())
                .startsWith("\uFEFF_time,_rule,_id,")
                .hasLineCount(201);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
--count reprot > no count named
--measure spend > goes with --count
--count report --measure net > one of the count's: gross, invalid, spend
--count report --measure spend --of blocked > takes no lines of that --of
--where user > FIELD=VALUE
--from never > are times
--from 2024-02-01 --to 2024-01-01 > must be before
--in none > there is no folder
""")
    void aWrongCommandIsNamed(String arguments, String message) {
        Project project = new Project(folder).pipeline(PIPELINE.formatted("json"));

        assertThat(project.call("lines", arguments.split(" ", -1)).err()).contains(message);
    }
}
