package dev.clicksieve.launcher.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.launcher.fixture.Project;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Joins as the pipeline file has them, on real files. */
class JoinsInFilesTest {
    private static final String PIPELINE = """
            name: shown
            source: {files: '*.csv'}
            format: csv
            time: {field: time}
            joins:
              shown: {only: {event: [click]}, to: {event: [view]}, by: [imp], within: 2h, wait: 1h, required: true}
            output: {files: out}
            """;

    private static final String HEADER = "time,event,imp,note\n";

    @TempDir
    Path folder;

    private Project project() {
        return new Project(folder).pipeline(PIPELINE);
    }

    @Test
    void aLineThatWaitsThroughRunsKeepsItsHeaderAndItsPlace() {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        Project project = project()
                .write("clicks.csv", "note;imp;event;time\n\"two\nlines\";7;click;" + now + "\n")
                .drain();
        assertThat(project.call("run", "--drain").err()).contains("0 rejected, 1 waiting");

        project.delete("clicks.csv").write("views.csv", HEADER + now.minusSeconds(2) + ",view,7,\n");
        assertThat(project.call("run", "--drain").err())
                .contains("1 read: 2 counted, 0 skipped, 0 blocked, 0 rejected (2 read");
        assertThat(project.ledger().waiting()).isZero();
        assertThat(project.output("clicks"))
                .hasSize(2)
                .anySatisfy(line -> assertThat(line).contains("\"note\":\"two\\nlines\"", "\"shown._delay\":\"2\""));
    }

    @Test
    void afterStartNowAClickPassesUntilTheJoinHasSeenAWholeWithin() {
        Project project = project()
                .edit("'*.csv'}", "'*.csv', start: now}")
                .write("log.csv", HEADER + "2024-01-31 11:59,view,1,\n")
                .drain()
                .append("log.csv", "2024-01-31 12:00,click,1,\n2024-01-31 14:01,click,2,\n")
                .drain();
        assertThat(project.ledger().counted()).isOne();
        assertThat(project.ledger().blocked()).isEqualTo(Map.of("shown", 1L));
        assertThat(project.notices()).contains("had not seen a whole within");
    }

    /** One part is read, and the lines that wait are released as two. */
    @Test
    void eachPartOfReleasedLinesGetsItsOwnRowsOfAJoinedTable() {
        Project project = project()
                .edit("wait: 1h, required: true}", "pick: last}")
                .edit(
                        "output: {files: out}",
                        "strategy: join\ntables: {ad: {field: note, file: ads.txt, key: id}}\ncounts: {kinds: {by: [ad.kind]}}")
                .write(
                        "ads.txt",
                        "id,kind\n"
                                + IntStream.range(0, 5000)
                                        .mapToObj(id -> id + ",known\n")
                                        .collect(Collectors.joining()))
                .write(
                        "log.csv",
                        HEADER
                                + IntStream.range(0, 5000)
                                        .mapToObj(id -> "2024-01-31,click,1," + id + "\n")
                                        .collect(Collectors.joining())
                                + "2024-02-02,view,1,1\n")
                .drain();

        assertThat(project.rows("kinds")).containsExactly("known,5001");
    }

    @Test
    void fieldsOfDifferentNamesArePaired() {
        Project project = project()
                .edit("by: [imp]", "by: {note: imp}")
                .write(
                        "log.csv",
                        HEADER + "2024-01-31 12:00,view,1,\n2024-01-31 12:01,click,2,1\n2024-01-31 12:01,click,1,2\n")
                .drain();
        assertThat(project.output("blocked")).singleElement().asString().contains("\"note\":\"2\"");
    }

    @Test
    void aMisspeltFieldIsShownThoseOfTheJoins() {
        Project project = project()
                .edit("format: csv", "format: {type: csv, fields: [time, event, imp]}")
                .edit("output:", "counts: {a: {by: [shown.delay]}}\noutput:");
        assertThat(project.call("check").err())
                .contains("it has time, event, imp; the pipeline adds shown.*, shown._delay");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            within: 2h,    |                      | :6: joins.shown.within
            wait: 1h       | wait: 8d             | :6: joins.shown.wait: must be from zero to
            wait: 1h       | pick: latest         | :6: joins.shown.pick
            required: true | mode: observe        | :6: joins.shown.mode: needs required: true
            by: [imp]      | by: []               | :6: joins.shown.by: needs at least one field
            by: [imp]      | by: [shown.imp]      | :6: joins.shown
            format: csv    | only: {shown.a: [b]} | :3: only
            """)
    void aMistakeIsNamedWithItsLine(String right, String wrong, String message) {
        Project.Said said = project().edit(right, Objects.toString(wrong, "")).call("check");
        assertThat(said.status()).isEqualTo(2);
        assertThat(said.err()).contains("p.yaml" + message);
    }
}
