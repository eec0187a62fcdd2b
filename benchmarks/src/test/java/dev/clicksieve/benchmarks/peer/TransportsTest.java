package dev.clicksieve.benchmarks.peer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.benchmarks.tracker.LogFormat;
import dev.clicksieve.benchmarks.tracker.Packing;
import dev.clicksieve.benchmarks.tracker.TrackerLogs;
import dev.clicksieve.benchmarks.tracker.TrackerLogsTest;
import dev.clicksieve.benchmarks.workload.BenchRedis;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TransportsTest {
    private static final int LINES = 4000;

    @TempDir
    Path folder;

    private void write(Packing packing) throws IOException {
        var unused = TrackerLogs.write(TrackerLogsTest.SMALL.writtenAs(LogFormat.NGINX, packing), 1, folder, LINES);
    }

    private Environment expecting(String input, long lines) {
        return new Environment(folder.toString(), new BenchRedis(0), input, lines);
    }

    @Test
    void inflatingGetsEveryLineAndSaysIfOneIsMissing() throws IOException {
        write(Packing.GZIP);

        assertThat(Transports.inflate(expecting("billing/NGINX/GZIP", LINES))).isNotNull();
        assertThatThrownBy(() -> Transports.inflate(expecting("billing/NGINX/GZIP", LINES + 1)))
                .hasMessage("it has got 4000 lines");
    }

    @Test
    void receivingGetsEveryLineAndLeavesNoFile() throws IOException {
        write(Packing.NONE);

        var unused = Transports.receive(expecting("billing/NGINX/NONE/socket", LINES));

        assertThat(folder.resolve("received")).doesNotExist();
        assertThatThrownBy(() -> Transports.receive(expecting("socket", 1))).hasMessage("it has got 4000 lines");
    }

    @Test
    void aRunOfTheProductReadsFromTheSourceThatItsInputNames() throws IOException {
        assertThat(ProductRun.pipelineOf(expecting("billing/NGINX/CRI/kafka/127.0.0.1:9/clicks", 0)))
                .contains("wrapper: cri", "source: {kafka: {servers: '127.0.0.1:9', topic: clicks}}");
        assertThat(ProductRun.pipelineOf(expecting("json", 0))).contains("type: json", "source: {files: logs}");
    }

    @Test
    void anInputNamesItsFormatAndThenItsSource() {
        Environment topic = expecting("billing/CADDY/CRI/kafka/127.0.0.1:9/clicks", 0);

        assertThat(topic.trackerFormat()).isEqualTo(LogFormat.CADDY);
        assertThat(topic.packing()).isEqualTo(Packing.CRI);
        assertThat(topic.kafka()).containsExactly("127.0.0.1:9", "clicks");
        assertThat(topic.isOverASocket()).isFalse();
        assertThat(expecting("billing/NGINX/NONE/socket", 0).isOverASocket()).isTrue();
        assertThat(expecting("billing/NGINX/NONE", 0).kafka()).isEmpty();
    }
}
