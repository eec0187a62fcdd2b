package dev.clicksieve.launcher.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.launcher.fixture.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a pipeline file says {@code multiply}, {@code only} on a field and {@code valid-from}, and how they are explained. */
class PricedFieldsTest {
    private Project project;

    @BeforeEach
    void writeTheProject(@TempDir Path folder) {
        project = new Project(folder)
                .write("log", "")
                .write("ads.csv", "id,since,cpm\n7,2024-03-01,$2.50\n")
                .pipeline("""
                name: ads
                source: {files: log}
                format: {type: csv, fields: [time, event, id]}
                time: {field: time, zone: Europe/Berlin}
                fields:
                  cost: {only: {event: [view]}, multiply: [ad.cpm, 0.001, 1.19]}
                tables:
                  ad: {field: id, file: ads.csv, valid-from: since}
                counts:
                  spend: {sum: cost}
                """);
    }

    @Test
    void explainShowsWhichRowHeldAndSinceWhen() {
        assertThat(project.call("explain", "2024-03-02,view,7").succeeded().out())
                .contains("(the row from 2024-03-01T00:00:00+01:00)", "cost=\"0.002975\"");
        assertThat(project.call("explain", "2024-03-02,click,7").succeeded().out())
                .contains("cost=\"\"");
        assertThat(project.call("explain", "2024-02-02,view,7").succeeded().out())
                .contains("no row of its key is in force");
        assertThat(project.call("explain", "2024-03-02,view,").succeeded().out())
                .contains("(its id is empty)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
0.001 > 0,001 > 0,001 is read as two numbers
0.001 > 1/1000 > is not worked out
ad.cpm, > 2.5, > needs a field in multiply
multiply: > from: id, multiply: > cannot be given together with multiply
event: [view] > cost: [1] > is worked out from itself
valid-from: since > valid-from: id > must be another column than the key
valid-from: since > valid-from: start > has no column 'start'
valid-from: since > valid-from: since, match: ip > cannot be given for a table of addresses
field: time, > field: ad.since, > needs a time.field that does not come from a table
field: time, > '' > valid-from needs time.field
""")
    void aMistakeIsRefusedByItsCause(String before, String after, String message) {
        Project.Said said = project.edit(before, after).call("check");

        assertThat(said.status()).isNotZero();
        assertThat(said.err()).contains(message);
    }
}
