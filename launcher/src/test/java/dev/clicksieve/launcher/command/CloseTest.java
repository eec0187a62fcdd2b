package dev.clicksieve.launcher.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.rig.RedisProcess;
import dev.clicksieve.rig.SharedRedis;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code close}, {@code statement} and {@code show} print, and when a close is refused. */
class CloseTest {
    private static final String JANUARY = """
            time,user,campaign,cost
            2024-01-30 10:00,ann,=winter,0.40
            2024-01-31 10:00,bot,=winter,0.40
            2024-01-31 23:30,bob,été,1
            """;

    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void countJanuary() {
        project = new Project(folder)
                .write("logs/a.csv", JANUARY)
                .write("bots.txt", "nobody\n")
                .pipeline("""
                name: ads
                source: {files: logs}
                format: csv
                time: {field: time, zone: Europe/Berlin}
                blacklists: {bots: {field: user, file: bots.txt}}
                counts:
                  all: {}
                  report:
                    by: [campaign]
                    window: 1d
                    measures: {spend: {sum: cost}, people: {distinct: user}}
                """);
    }

    private Project.Said close(String to, String... options) {
        return project.call(
                "close",
                Stream.concat(Stream.of("report", "--to", to), Stream.of(options))
                        .toArray(String[]::new));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCreditComesWithTheNextStatementAndTheFirstNeverChanges(boolean inRedis) {
        try (RedisProcess redis = SharedRedis.ofOnesOwn(folder)) {
            project.append("p.yaml", inRedis ? "store: " + redis.url() : "").drain();
            String first =
                    close("2024-02-01", "--yes", "--format", "json").succeeded().out();
            project.write("bots.txt", "bot\n")
                    .append("logs/a.csv", "2024-02-01 00:10,ann,=winter,0.40\n")
                    .drain();
            project.call("recount", "--yes").succeeded();
            assertThat(project.call("close", "report", "--dry-run").succeeded().lines())
                    .contains("2024-01-31T00:00:00+01:00 =winter -1 -0.40 (corrects statement 1)");

            assertThat(close("2024-03-01", "--yes", "--format", "csv")
                            .succeeded()
                            .out()
                            .lines())
                    .containsExactly(
                            "\uFEFFstatement,corrects,window,campaign,lines,spend,people,partial",
                            "2,,2024-02-01T00:00:00+01:00,'=winter,1,0.40,1,",
                            "2,1,2024-01-31T00:00:00+01:00,'=winter,-1,-0.40,,");
            assertThat(project.call("statement", "report", "--format", "json").out())
                    .startsWith("{\"number\":2,")
                    .endsWith(
                            "\"corrections\":[{\"corrects\":1,\"window\":\"2024-01-31T00:00:00+01:00\",\"key\":{\"campaign\":\"=winter\"},\"clicks\":-1,\"measures\":{\"spend\":\"-0.40\"}}]}\n");

            if (inRedis) {
                redis.ask("FLUSHALL");
            }
            project.call("reset", "--yes").succeeded();
            assertThat(project.call("statement", "report", "1", "--format", "json")
                            .out())
                    .isEqualTo(first)
                    .contains("\"from\":null,\"to\":\"2024-02-01T00:00:00+01:00\"");
            assertThat(project.call("statement", "report", "--list").lines()).hasSize(3);
            assertThat(project.call("statement", "report", "--by", "campaign").err())
                    .startsWith("Unknown option: '--by'");
        }
    }

    @Test
    void showMarksClosedRowsAndWhatTheyHaveGainedSince() {
        project.drain();
        close("2024-01-31", "--yes").succeeded();
        project.append("logs/a.csv", "2024-01-30 11:00,bob,=winter,0.25\n").drain();

        Project.Said shown = project.call("show", "report");

        assertThat(shown.lines())
                .contains(
                        "2024-01-30T00:00:00+01:00 =winter 2 0.65 2 (statement 1; unbilled: lines +1, spend +0.25)",
                        "2024-01-31T00:00:00+01:00 été 1 1 1");
        assertThat(shown.err()).contains("1 row differs from what was billed");
        assertThat(project.call("show", "report", "--format", "json").out())
                .containsOnlyOnce("\"statement\":1,\"unbilled\":{\"clicks\":1,\"measures\":{\"spend\":\"0.25\"}}");
    }

    @Test
    void onlyAnUnreadLineOfTheRangeKeepsItFromBeingClosed() {
        project.drain().append("logs/a.csv", "2024-02-01 00:00,ann,a,1\n2024-01-31 23:59,ann,a,1\n");

        assertThat(close("2024-02-01", "--yes").err()).contains("cannot be closed yet", "a.csv is not yet read");
        assertThat(close("2024-02-01", "--dry-run").succeeded().err()).contains("A close would be refused");
        assertThat(close("2024-01-31", "--yes").succeeded().err()).contains("Made statement 1");
    }

    @Test
    void aStatementAfterAResetHasAllLinesThatWereRejectedSince() {
        project.append("logs/a.csv", "never,ann,a,1\nnever,bob,a,1\n").drain();
        close("2024-02-01", "--yes").succeeded();
        project.call("reset", "--yes").succeeded();
        project.write("logs/a.csv", "time,user,campaign,cost\nsoon,ann,a,1\n2024-02-02 10:00,ann,a,1\n")
                .drain();

        assertThat(close("2024-03-01", "--yes", "--accept-partial", "--format", "json")
                        .succeeded()
                        .out())
                .contains("\"rejected\":{\"bad-time\":1}");
    }

    @Test
    void aMonthWhoseLogsAreGoneIsNotCreditedAfterAResetAndARecount() {
        project.drain();
        close("2024-02-01", "--yes").succeeded();
        project.call("reset", "--yes").succeeded();
        project.write("logs/a.csv", "time,user,campaign,cost\n2024-02-02 10:00,ann,a,1\n")
                .drain();
        project.call("recount", "--yes").succeeded();

        assertThat(close("2024-03-01", "--yes", "--format", "json").succeeded().out())
                .contains("\"corrections\":[]");
    }

    @Test
    void aStatementNamesTheVersionOfAListThatOnlyARecountHasUsed() {
        project.drain().write("bots.txt", "ann\n").call("recount", "--yes").succeeded();

        assertThat(close("2024-02-01", "--yes").succeeded().out())
                .containsPattern("the recount of \\S+ has used version \\w+ of list bots");
    }

    @Test
    void withoutATerminalItShowsTheBasisAndMakesNothing() {
        project.append("logs/a.csv", "never,ann,a,1\n").drain();

        Project.Said asked = close("2024-02-01");

        assertThat(asked.status()).isEqualTo(2);
        assertThat(asked.err()).containsPattern("rejected lines +1").contains("list bots", "--yes");
        assertThat(project.call("statement", "report").err()).contains("no statement yet");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '>', textBlock = """
close > report > --to
close > all --to 2024-02-01 > has no windows
close > report --to 2024-02-01T12:00 > cuts through a window
close > report --to soon > takes a time
statement > reprot > no count named
statement > report 1 --list > does not go with
""")
    void aWrongCommandIsNamed(String command, String arguments, String message) {
        Project.Said said = project.drain().call(command, arguments.split(" ", -1));

        assertThat(said.err()).contains(message);
        assertThat(said.status()).isEqualTo(2);
    }
}
