package dev.clicksieve.acceptance.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.Browser;
import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Rig;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class PageJoinsTest {
    @RegisterExtension
    static final Browser page = new Browser();

    @Test
    void thePageAndTheMetricsShowHowEachJoinIsDoing(@TempDir Path folder) throws IOException {
        int port = Rig.freePort();
        Project project = new Project(folder)
                .pipeline("""
                name: page
                source: {files: log}
                format: {type: csv, fields: [time, event, imp]}
                time: {field: time}
                joins: {shown: {only: {event: [click]}, to: {event: [view]}, by: [imp], within: 2h, wait: 1h}}
                dashboard: %d
                """.formatted(port))
                .write(
                        "log",
                        "T,view,1\nT,click,1\nT,click,1\nT,click,1\nT,click,\nT,click,2\nT,click,3\n"
                                .replace("T", Instant.now().toString()))
                .drain();
        String url = "http://127.0.0.1:" + port + "/";
        try (Child server = Installed.start(project, "dashboard", "p.yaml").says("Dashboard");
                InputStream metrics = URI.create(url + "metrics").toURL().openStream()) {
            page.open(url)
                    .sees(
                            "#joins",
                            "shown",
                            "the oldest has waited",
                            "matched 50.0% 3",
                            "unmatched 16.7% 1",
                            "waiting 33.3% 2");
            assertThat(new String(metrics.readAllBytes(), UTF_8))
                    .containsPattern("clicksieve_join_matched_total\\{.*join=\"shown\"} 3")
                    .containsPattern("clicksieve_join_unmatched_total\\{.*} 1")
                    .containsPattern("clicksieve_join_waiting\\{.*} 2")
                    .contains("clicksieve_join_oldest_wait_seconds{");
        }
    }
}
