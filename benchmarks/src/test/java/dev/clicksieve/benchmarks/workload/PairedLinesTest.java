package dev.clicksieve.benchmarks.workload;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairedLinesTest extends OnRedis {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 500})
    void clicksieveFindsTheExpectedDelaysAndOneMoreIsCaught(int keys) throws IOException {
        PairedLines lines = (keys == 0 ? PairedLines.byId(3000) : PairedLines.byKey(3000, keys)).writeTo(folder);
        String pipeline = lines.pipeline(redis);
        var unused = Folders.runClicksieve(folder, pipeline, Folders.linesOfLogs(folder));
        lines.requireExact(redis);

        unused = Folders.runClicksieve(folder, pipeline, Folders.linesOfLogs(folder));
        assertThatThrownBy(() -> lines.requireExact(redis)).hasMessage("the delays are wrong");
    }
}
