package dev.clicksieve.launcher.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.launcher.fixture.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The billing example, and what its commands do while its file is being edited. */
class EditedFileTest {
    @TempDir
    Path folder;

    private Project example() throws IOException {
        Path example = Project.ROOT.resolve("examples/billing");
        Project project = new Project(folder).pipeline(Files.readString(example.resolve("pipeline.yaml")));
        for (String name : List.of("accounts.csv", "countries.csv", "datacenter.txt")) {
            project.write(name, Files.readString(example.resolve(name)));
        }
        return project.write(
                "ads.csv", "id,since,advertiser,campaign,cpc,cpm,budget,total\n1,,alpine,winter,0.50,,1,\n");
    }

    private static String request(String methodAndPath, String user) {
        return "203.0.113.5 - - [01/Feb/2024:10:00:00 +0100] \"%s?ad=1&uid=%s HTTP/1.1\" 204 0 \"-\" \"-\" \"-\"\n"
                .formatted(methodAndPath, user);
    }

    private static String report(Project project, String count) {
        return project.call("show", count, "--total", "--format", "csv", "--sort", "lines")
                .succeeded()
                .out();
    }

    @Test
    void theBillStaysRightThroughARenameAnEditedMapAndAnAcceptedMeaning() throws IOException {
        String header = "ad.campaign,lines,impressions,gross,invalid,over_budget,net,spend,people,ctr\n";
        Project project = example()
                .write(
                        "track.log",
                        request("HEAD /c", "a") + request("GET /c", "b").repeat(2))
                .drain();
        assertThat(report(project, "report")).isEqualTo(header + "winter,1,0,2,1,0,1,0.50,1,\n");

        project.edit("  report:", "  bill:")
                .edit("double-click:", "repeat:")
                .edit("/c: click", "/c: click, /k: click")
                .append("track.log", request("GET /c", "b") + request("GET /k", "c") + request("GET /c", "d"));
        assertThat(project.call("check").succeeded().err()).contains("count report has been renamed to bill");
        project.drain();
        assertThat(report(project, "bill")).isEqualTo(header + "winter,2,0,5,2,1,2,1.00,2,\n");

        project.edit("method: [GET]", "method: [GET, POST]").append("track.log", request("POST /i", "e"));
        String change = "count bill has changed: the pipeline's only.method was [GET] and is now [GET, POST]";
        assertThat(project.call("show", "bill").succeeded().err()).contains(change);
        assertThat(project.call("run", "--drain").err()).contains(change, "also changed: count why");
        assertThat(project.call("run", "--accept-meaning", "report").status()).isEqualTo(2);

        project.call("run", "--drain", "--accept-meaning", "bill", "--accept-meaning", "why")
                .succeeded();
        assertThat(project.call("show", "bill").lines())
                .endsWith("2024-02-01T00:00:00 winter 3 1 5 2 1 2 1.00 3 2 (partial)");
    }

    @Test
    void aCountWithWindowsOnFilesNeedsATimeFieldWhichMayBeTheTimeOfReading() {
        Project project = new Project(folder).write("log", "").pipeline("""
                name: days
                source: {files: log}
                format: {type: csv, fields: [day, user]}
                counts: {days: {window: 1d}}
                """);

        Project.Said refused = project.call("run", "--drain");

        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("p.yaml:4: counts", "time.field", "_read");
        project.append("p.yaml", "time: {field: _read}").call("check").succeeded();
    }
}
