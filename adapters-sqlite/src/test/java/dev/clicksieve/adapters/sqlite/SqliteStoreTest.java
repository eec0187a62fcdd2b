package dev.clicksieve.adapters.sqlite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.testkit.StoreContract;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest extends StoreContract {
    @TempDir
    Path folder;

    @Override
    protected SqliteFile provider() {
        return new SqliteFile(folder.resolve("odd ?name #中/store.sqlite").toString());
    }

    @Test
    void readingMakesNoFile() {
        try (Store store = provider().open()) {
            assertThat(store.entries("head")).isEmpty();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void refusesAFileOfANewerFormat() throws Exception {
        Path file = folder.resolve("newer.sqlite");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file)) {
            connection.createStatement().execute("PRAGMA user_version = 2");
        }
        assertThatThrownBy(() -> new SqliteFile(file.toString()).open().has("head"))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("has format 2");
    }

    @Test
    void refusesAFileThatIsNoDatabase() throws Exception {
        Path file = Files.writeString(
                folder.resolve("text.sqlite"), "not a database, but long enough to have a header".repeat(9));
        assertThatThrownBy(() -> new SqliteFile(file.toString()).open().has("head"))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("text.sqlite");
    }
}
