package dev.clicksieve.adapters.file.reference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.reference.ListEntry;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Match;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.format.LineSink;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.storage.references.StoredList;
import dev.clicksieve.storage.references.StoredTable;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListAndTableFileTest {
    private static final Instant START = Instant.parse("2024-01-31T12:00:00Z");
    private static final Duration A_MOMENT = Duration.ofSeconds(1);

    private ControlledFile file;
    private final MemoryStore store = new MemoryStore();
    private final List<String> notices = new ArrayList<>();

    @BeforeEach
    void nameTheFile(@TempDir Path folder) {
        file = new ControlledFile(folder.resolve("file"));
    }

    private TestDriver driver(UnaryOperator<Pipeline.Builder> rules) {
        Pipeline pipeline =
                rules.apply(Pipeline.named("test", Formats.words("id"))).build();
        return TestDriver.of(Job.of(pipeline, store).withFiles(location -> file).withNotices(notices::add), START);
    }

    private TestDriver withTable(Table table) {
        return driver(pipeline -> pipeline.table(table).count(Count.of("names", "t.name")));
    }

    private static List<String> passing(TestDriver driver, String... lines) {
        return driver.send(lines).stream()
                .flatMap(fate -> fate instanceof Fate.Counted counted
                        ? Stream.of(counted.click().line())
                        : Stream.empty())
                .toList();
    }

    private static String nameOf(TestDriver driver, String id) {
        return ((Fate.Counted) driver.send(id).get(0)).click().get("t.name");
    }

    @Test
    void anEditTakesHoldAndABadOneLeavesTheLastGoodVersion() {
        file.write("\uFEFF1.1.1.1 # one\r\n\r2.2.2.2");
        TestDriver driver = driver(pipeline ->
                pipeline.blacklist(Blacklist.of("ips", "id").matching(Match.IP).file("file")));
        assertThat(passing(driver, "1.1.1.1", "2.2.2.2", "3.3.3.3")).containsExactly("3.3.3.3");

        file.write("3.3.3.3");
        assertThat(passing(driver, "3.3.3.3"))
                .as("until the file has come to rest")
                .hasSize(1);
        driver.advance(A_MOMENT);
        assertThat(passing(driver, "1.1.1.1", "3.3.3.3")).containsExactly("1.1.1.1");

        file.write("1.1.1.1\nnonsense");
        driver.advance(A_MOMENT);
        file.delete();
        driver.advance(A_MOMENT);
        file.write("1.1.1.1").isOpen = true;
        driver.advance(A_MOMENT);
        assertThat(passing(driver, "1.1.1.1", "3.3.3.3")).containsExactly("1.1.1.1");
        assertThat(driver.results().status().references())
                .extracting(LoadStatus::key, LoadStatus::size, LoadStatus::changed, LoadStatus::trouble)
                .containsExactly(tuple("list:ips", 1L, START, "file is still being written"));
        assertThat(notices)
                .map(notice -> notice.split(";", 2)[0])
                .containsExactly(
                        "list ips has changed",
                        "file:2: 'nonsense' is not an IP address, a CIDR range or a range FIRST-LAST",
                        "cannot read file: no such file",
                        "file is still being written");

        file.isOpen = false;
        assertThat(passing(driver, "1.1.1.1", "3.3.3.3")).containsExactly("3.3.3.3");
    }

    @Test
    void aListThatCannotBeReadStopsAStart() {
        UnaryOperator<Pipeline.Builder> rules =
                pipeline -> pipeline.blacklist(Blacklist.of("list", "id").file("file"));
        assertThatThrownBy(() -> driver(rules)).hasMessage("cannot read file: no such file");
        file.write(new byte[] {'a', '\n', (byte) 0xB9, (byte) 0xE3});
        assertThatThrownBy(() -> driver(rules)).hasMessage("file:2: the line is not UTF-8; set the file's encoding");
        assertThat(passing(
                        driver(pipeline -> pipeline.blacklist(
                                Blacklist.of("list", "id").from(new Origin.File("file", "GBK", "")))),
                        "广",
                        "b"))
                .containsExactly("b");
    }

    @Test
    void aRangeInAnExactListIsPointedOutOnce() {
        file.write("a\n10.0.0.0/8\n11.0.0.0/8");
        driver(pipeline -> pipeline.blacklist(Blacklist.of("list", "id").file("file")))
                .close();
        assertThat(notices).singleElement().asString().startsWith("file:2: '10.0.0.0/8' looks like a CIDR range");
    }

    @Test
    void storedEntriesTakeHoldAtTheNextBatchAndExpire() {
        Blacklist list = Blacklist.of("staff", "id").ignoringCase();
        StoredList stored = new StoredList(list, store);
        TestDriver driver = driver(pipeline -> pipeline.blacklist(list));

        stored.add(List.of("Ann"), Optional.of(Duration.ofHours(1)), "testing", START);
        stored.add(List.of("bob", "cy"), Optional.empty(), "", START);
        assertThat(stored.remove(List.of("CY", "nobody"), START)).containsExactly("CY");
        assertThat(passing(driver, "ann", "bob", "cy")).containsExactly("cy");

        driver.advance(Duration.ofHours(1));
        assertThat(passing(driver, "ann", "bob")).containsExactly("ann");
        driver.results().reset();
        assertThat(stored.entries(START).get(0))
                .isEqualTo(new ListEntry("ann", START, Optional.of(START.plusSeconds(3600)), "testing"));
    }

    @Test
    void aTableIsReadAsSpreadsheetsSaveIt() {
        file.write("Products\r\n\r\n ID ;Name;\r\n1;\"two\r\n\"\"lines\"\"\";\r\n;;\r\n2;b\r\n2;b");
        TestDriver driver = withTable(Table.of("t", "id").file("file"));
        assertThat(Stream.of("1", "2", "3").map(id -> nameOf(driver, id)))
                .containsExactly("two\r\n\"lines\"", "b", "unknown");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', quoteCharacter = '`', textBlock = """
            id,name/1,a/2,b/1,c > file: key '1' has different rows in lines 2 and 4
            id,name/1 > file:2: the row has 1 cells and the header 2
            id,name/1,"a/2,b > file: Unclosed quoted field at end of input (record starting at line 2)
            Title/id,name/1,"a"b > file: Unexpected character after closing quote: 'b' (0x62) (record starting at line 3)
            id,title/1,a > file has no column 'name'; line 1 has id, title
            """)
    void aFaultyTableIsRefusedWhereverItIsKept(String lines, String message) {
        file.write(lines.replace('/', '\n'));
        assertThatThrownBy(() -> withTable(Table.of("t", "id").file("file"))).hasMessage(message);
        assertThatThrownBy(() -> storedTable(Table.of("t", "id")).load(file, () -> START))
                .hasMessage(message);
        assertThat(store.hashes()).isEmpty();
    }

    @Test
    void aStoredTableIsSwappedWholeAndAFailedLoadChangesNothing() {
        Table table = Table.of("t", "id");
        StoredTable stored = storedTable(table);
        assertThatThrownBy(() -> withTable(table)).hasMessageContaining("table load");
        String many =
                IntStream.range(0, 25_000).mapToObj(i -> i + ",old\n").collect(Collectors.joining("", "id,name\n", ""));
        assertThat(stored.load(file.write(many), () -> START)).isEqualTo(25_000);
        TestDriver driver = withTable(table);

        assertThatThrownBy(() -> stored.load(file.write(many + "7,new"), () -> START))
                .hasMessageEndingWith("lines 9 and 25002");
        assertThat(List.of(nameOf(driver, "7"), nameOf(driver, "x"))).containsExactly("old", "unknown");

        stored.load(file.write("id,name\nx,new"), () -> START);
        assertThat(List.of(nameOf(driver, "7"), nameOf(driver, "x"))).containsExactly("unknown", "new");
        assertThat(store.hashes()).filteredOn(hash -> hash.startsWith("table:")).hasSize(1);
    }

    @Test
    void rowsThatHaveGoneFailTheBatchRatherThanTurnUnknown() {
        Table table = Table.of("t", "id");
        storedTable(table).load(file.write("id,name\n1,a"), () -> START);
        TestDriver driver = withTable(table);
        store.hashes().stream()
                .filter(hash -> hash.startsWith("table:"))
                .forEach(hash -> store.apply(Changes.unguarded().drop(hash)));

        assertThatThrownBy(() -> driver.send("1")).isInstanceOf(Outage.class);
        assertThat(driver.ledger().read()).isZero();
    }

    @Test
    void aFailedDownloadLeavesTheLastGoodListAndStopsAStart() {
        UnaryOperator<Pipeline.Builder> rules =
                pipeline -> pipeline.blacklist(Blacklist.of("bots", "id").file("file"));
        file.write("");
        TestDriver driver = driver(rules);
        file.write("bot");
        driver.advance(A_MOMENT);

        file.write("\n");
        driver.advance(A_MOMENT);

        assertThat(passing(driver, "bot", "ann")).containsExactly("ann");
        assertThat(driver.results().status().notices())
                .singleElement()
                .asString()
                .contains("file is empty", "list bots");
        assertThatThrownBy(() -> driver(rules)).hasMessageContaining("comment line");
        file.write("# none");
        assertThat(passing(driver(rules), "bot")).containsExactly("bot");
    }

    @Test
    void aTableWithOnlyItsHeaderReplacesNoRows() {
        file.write("id,name\n1,a");
        StoredTable stored = storedTable(Table.of("stored", "id"));
        stored.load(file, () -> START);
        TestDriver driver = withTable(Table.of("t", "id").file("file"));

        file.write("id,name\n");
        driver.advance(A_MOMENT);

        assertThat(nameOf(driver, "1")).isEqualTo("a");
        assertThatThrownBy(() -> withTable(Table.of("t", "id").file("file"))).hasMessageContaining("only its header");
        assertThatThrownBy(() -> stored.load(file, () -> START)).hasMessageContaining("only its header");
    }

    @Test
    void aListsLineMayHoldQuotesAndCommasButNoMoreThanAMebibyte() {
        UnaryOperator<Pipeline.Builder> rules =
                pipeline -> pipeline.blacklist(Blacklist.of("list", "id").file("file"));
        file.write("\"a,b\n5\" disk");
        assertThat(passing(driver(rules), "\"a,b", "5\" disk", "a")).containsExactly("a");

        file.write("a\n" + "x".repeat(2 * LineSink.MAX_LINE_BYTES));
        assertThatThrownBy(() -> driver(rules)).isInstanceOf(Refusal.class).hasMessageContainingAll("file: ", "line 2");
    }

    private StoredTable storedTable(Table table) {
        return new StoredTable(
                table,
                Pipeline.named("test", Formats.csv("id"))
                        .table(table)
                        .count(Count.of("c", table.fieldOf("name")))
                        .build(),
                store);
    }

    @Test
    void aCellThatALimitTakesItsMaxFromIsANumberOrEmpty() {
        Function<Table, Pipeline> limitedBy = table -> Pipeline.named("test", Formats.csv("id"))
                .table(table)
                .limit(Limit.of("cap", 1, Duration.ofDays(1), "id").maxFrom("t.name"))
                .build();
        Table stored = Table.of("t", "id");
        String error = ":4: name is a limit's max, but 'lots' is not a number like 1234.50";
        file.write("id;name\n1;5\n2;\n3;lots");

        assertThatThrownBy(() -> TestDriver.of(
                        Job.of(limitedBy.apply(stored.file("file")), store).withFiles(name -> file), START))
                .hasMessageContaining("file" + error);
        assertThatThrownBy(() -> new StoredTable(stored, limitedBy.apply(stored), store).load(file, () -> START))
                .hasMessageContaining("file" + error);
        storedTable(stored).load(file, () -> START);
        assertThatThrownBy(() -> TestDriver.of(Job.of(limitedBy.apply(stored), store), START))
                .hasMessageContaining("loaded into table t" + error);
    }

    @Test
    void aNewVersionOfATableMustShowAgainThatItMatches() {
        file.write("id,name\n7,a");
        TestDriver driver = withTable(Table.of("t", "id").file("file"));
        driver.send("7");

        file.write("id,name\n7.0,a");
        driver.advance(Duration.ofSeconds(1));
        driver.advance(Duration.ofSeconds(1));
        driver.send("7", "7", "7", "7", "7", "7");
        assertThat(driver.results().status().notices())
                .singleElement()
                .asString()
                .contains("'7'", "'7.0'");

        file.write("id,name\n7,b");
        driver.advance(Duration.ofSeconds(1));
        driver.advance(Duration.ofSeconds(1));
        assertThat(driver.results().status().notices()).isEmpty();
    }
}
