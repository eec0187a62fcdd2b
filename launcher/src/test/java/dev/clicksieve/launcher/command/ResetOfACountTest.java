package dev.clicksieve.launcher.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResetOfACountTest {
    @Test
    void aCountThatTheFileNoLongerNamesCanBeDeletedAndItsStatementsStay(@TempDir Path folder) {
        String old = "  old: {by: [user], window: 1d}\n";
        Project project = new Project(folder)
                .write("log", "2024-01-29,ann\n2024-01-29,bob\n")
                .pipeline("""
                        name: ads
                        source: {files: log}
                        format: {type: csv, fields: [time, user]}
                        time: {field: time}
                        counts:
                          all: {}
                        """ + old)
                .drain();
        String statement = project.call("close", "old", "--to", "2024-02-01", "--yes")
                .succeeded()
                .out();
        assertThat(project.edit(old, "").call("status").succeeded().out())
                .contains("count old is no longer in the pipeline file, and has 2 rows");

        assertThat(project.call("reset", "--count", "none", "--yes").err()).contains("it has all, old");
        assertThat(project.call("reset", "--count", "old").status()).isEqualTo(2);
        project.call("reset", "--count", "old", "--yes").succeeded();

        try (Store store =
                PipelineFile.read(folder.resolve("p.yaml"), Map.of()).store().open()) {
            assertThat(store.hashes()).filteredOn(hash -> hash.contains("old")).containsExactly("statements:old");
        }
        assertThat(project.rows("all")).containsExactly("2");
        assertThat(project.call("statement", "old").succeeded().out()).isEqualTo(statement);
    }
}
