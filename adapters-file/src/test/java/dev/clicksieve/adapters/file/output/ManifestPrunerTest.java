package dev.clicksieve.adapters.file.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.adapters.file.volume.LocalVolume;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManifestPrunerTest {

    @TempDir
    Path root;

    private Set<Long> afterPruningNineRolls(long... withFiles) throws IOException {
        OutputFolder folder = new OutputFolder(new LocalVolume(), root.toString(), FileFormat.JSON);
        for (long roll = 1; roll <= 9; roll++) {
            folder.write(folder.manifest(roll), "{}");
        }
        for (long roll : withFiles) {
            folder.write(folder.published(OutputFolder.REJECTED, roll, 0), "{}");
        }
        new ManifestPruner(folder, 3).afterRoll();
        return folder.rolls();
    }

    @Test
    void aFileThatNobodyTakesAwayKeepsOnlyItsOwnManifestAndTheLatest() throws IOException {
        assertThat(afterPruningNineRolls(2, 4)).containsExactly(2L, 4L, 7L, 8L, 9L);
    }

    @Test
    void theNewestManifestStaysWhenAllFilesHaveGone() throws IOException {
        assertThat(afterPruningNineRolls()).containsExactly(9L);
    }
}
