package dev.clicksieve.adapters.file.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.storage.references.StoredTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatedTableTest {
    private static final Instant START = Instant.parse("2024-06-01T12:00:00Z");
    private static final Table STORED = Table.of("ad", "id").validFrom("since");
    private static final Table FILE = STORED.file("ads.csv");

    private final MemoryStore store = new MemoryStore();

    @TempDir
    Path folder;

    static Stream<Table> tables() {
        return Stream.of(STORED, FILE);
    }

    private static Pipeline billing(Table table) {
        return Pipeline.named("test", Formats.csv("time", "id"))
                .time("time", ZoneId.of("Europe/Berlin"))
                .table(table)
                .count(Count.of("spend").summing("ad.cpc"))
                .build();
    }

    private void provide(Table table, String... rows) throws IOException {
        Files.writeString(folder.resolve("ads.csv"), "id,Since,cpc\n" + String.join("\n", rows));
        if (table.origin() instanceof Origin.Stored) {
            new StoredTable(table, billing(table), store)
                    .load(FileLocations.in(folder).at("ads.csv"), () -> START);
        }
    }

    private TestDriver start(Table table) {
        return TestDriver.of(
                Job.of(billing(table), store)
                        .withFiles(FileLocations.in(folder))
                        .withNotices(sentence -> {}),
                START);
    }

    private TestDriver billingBy(Table table, String... rows) throws IOException {
        provide(table, rows);
        return start(table);
    }

    private static List<String> pricesOf(TestDriver driver, String... lines) {
        return driver.send(lines).stream()
                .map(fate -> ((Fate.Counted) fate).click().get("ad.cpc"))
                .toList();
    }

    @ParameterizedTest
    @MethodSource("tables")
    void aClickGetsTheRowOfItsOwnMillisecondHoweverLateItIsRead(Table table) throws IOException {
        try (TestDriver driver =
                billingBy(table, "7,2024-03-10 12:00:00.500,$0.41", "7,2024-03-01,$0.25", "8,,$1", "8,2024-04-01,$2")) {
            assertThat(pricesOf(
                            driver,
                            "2024-03-10T11:00:00.500Z,7",
                            "2024-03-10T11:00:00.499Z,7",
                            "2024-02-29T23:00:00Z,7",
                            "2024-02-29T22:59:59.999Z,7",
                            "2024-03-31T22:00:00Z,8",
                            "2024-03-31T21:59:59Z,8",
                            "1999-01-01T00:00:00Z,8",
                            "2024-03-05T00:00:00Z,9",
                            "2024-03-05T00:00:00Z,"))
                    .containsExactly("0.41", "0.25", "0.25", "unknown", "2", "1", "1", "unknown", "unknown");
            assertThat(driver.ledger().unsummed()).isEqualTo(Map.of("spend", 3L));
            assertThat(driver.results().status().references())
                    .map(status -> status.size())
                    .containsExactly(4L);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2024-03-01",
                "2024/3/1",
                "01.03.2024",
                "1.3.2024 00:00",
                "20240301",
                "1 Mar 2024",
                "2024-02-29T23:00:00Z",
                "1709247600"
            })
    void aDateMayBeSpeltInAnyWayThatHasOneMeaning(String since) throws IOException {
        try (TestDriver driver = billingBy(FILE, "7,,1", "7," + since + ",2")) {
            assertThat(pricesOf(driver, "2024-02-29 23:59:59,7", "2024-03-01 00:00:00,7"))
                    .containsExactly("1", "2");
        }
    }

    @ParameterizedTest
    @MethodSource("tables")
    void aBadDateOrASecondPriceForOneMomentIsRefusedByItsLine(Table table) {
        Map.of(
                        "7,soon,2", "ads.csv:3: since 'soon' is not a date",
                        "7,2024-02-30,2", "ads.csv:3: since '2024-02-30' is not a date",
                        "7,3/1/2024,2", "whether the day or the month is first",
                        "7,2024-02-29T23:00Z,2", "from 2024-03-01T00:00:00+01:00, has different rows in lines 2 and 3")
                .forEach((row, message) -> assertThatThrownBy(() -> billingBy(table, "7,2024-03-01,1", row))
                        .hasMessageContaining(message));
    }

    @ParameterizedTest
    @MethodSource("tables")
    void theSameRowMayStandTwiceInAnySpelling(Table table) throws IOException {
        try (TestDriver driver = billingBy(table.ignoringCase(), "a,2024-03-01,1", "A,01.03.2024,1")) {
            assertThat(pricesOf(driver, "2024-03-02,A")).containsExactly("1");
        }
    }

    @Test
    void theLastGoodTableStaysInForce() throws IOException {
        try (TestDriver driver = billingBy(FILE, "7,2024-03-01,1")) {
            provide(FILE, "7,2024-03-01,1", "7,next week,2");
            driver.advance(Duration.ofMinutes(2));

            assertThat(pricesOf(driver, "2024-05-01,7")).containsExactly("1");
            assertThat(driver.results().status().notices()).anyMatch(notice -> notice.contains("ads.csv:3"));
        }
    }

    @Test
    void aStoredTableMustBeLoadedAgainWhenValidFromChanges() throws IOException {
        provide(STORED.validFrom(""), "7,2024-03-01,1");
        assertThatThrownBy(() -> start(STORED)).hasMessageContaining("was loaded without valid-from since");

        provide(STORED, "7,2024-03-01,1");
        assertThatThrownBy(() -> start(STORED.validFrom(""))).hasMessageContaining("was loaded with valid-from since");
    }
}
