package dev.clicksieve.launcher.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.launcher.fixture.Project;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WindowLengthTest {
    @TempDir
    Path folder;

    private Project countingPer(String length) {
        return new Project(folder).write("log", "").pipeline("""
                name: ads
                source: {files: log}
                format: {type: csv, fields: [time, ad]}
                time: {field: time, zone: Europe/Berlin}
                counts:
                  clicks: {by: [ad], window: %s}
                """.formatted(length));
    }

    @Test
    void aYearStartsOnTheFirstOfJanuary() {
        assertThat(countingPer("1y")
                        .call("explain", "2024-12-31T22:59:59Z,7")
                        .succeeded()
                        .out())
                .contains("in the window from 2024-01-01T00:00:00+01:00");
    }

    @Test
    void checkSaysWhereAWindowStartsThatNoCalendarShows() {
        assertThat(countingPer("30d").call("check").succeeded().err())
                .containsPattern("the present window of count clicks is from \\S+T00:00:00\\S+ to \\S+T00:00:00");
        assertThat(countingPer("1y").call("check").succeeded().err()).doesNotContain("present window");
    }
}
