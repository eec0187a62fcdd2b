package dev.clicksieve.launcher.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Match;
import io.vavr.control.Try;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineFileTest {
    private static final String START = "name: a\nsource: {files: log}\nformat: json\n";

    @TempDir
    Path folder;

    private PipelineFile read(String yaml) {
        return PipelineFile.read(
                Try.of(() -> Files.writeString(folder.resolve("p.yaml"), yaml)).get(), Map.of("EMPTY", ""));
    }

    private List<String> errorsOf(String yaml) {
        return assertThrows(UsageErrors.class, () -> read(yaml)).sentences().stream()
                .map(sentence -> sentence.replace(folder.resolve("p.yaml").toString(), ""))
                .toList();
    }

    @Test
    void everyErrorIsReportedWithItsLineAndWithoutPasswords() {
        List<String> errors = errorsOf("""
                name: ads
                source: {listen: nowhere}
                format: {type: csv, fields: [user]}
                blacklists:
                  a: {field: usr, match: fuzzy}
                counts:
                  c: {by: [user], windw: 1m, keep: 7}
                store: "redis:/user:secret@host"
                state: ${NO_SUCH_VARIABLE}
                dashboard: 0.0.0.0:8080
                """);
        assertThat(errors)
                .noneMatch(error -> error.contains("secret"))
                .map(error -> error.replaceFirst("(: \\S+): .*", "$1"))
                .containsExactly(
                        ":2: source.listen",
                        ":5: blacklists.a.match",
                        ":5: blacklists.a.field",
                        ":7: counts.c.windw",
                        ":7: counts.c.keep",
                        ":8: store",
                        ":9: state",
                        ":10: dashboard");
    }

    @Test
    void aFileThatIsNotYamlIsRefusedWithoutQuotingIt() {
        assertThat(errorsOf("store: \"redis://:secret@host\n  x: ["))
                .singleElement()
                .asString()
                .contains("not YAML")
                .doesNotContain("secret");
        assertThat(errorsOf("a: " + "[".repeat(100_000))).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "dashboard: {listen: 0, token: '${EMPTY}'}",
                "dashboard: {listen: 0, token: ''}",
                "output: {files: '${EMPTY}'}"
            })
    void aSettingThatIsLeftEmptyIsAnError(String setting) {
        assertThat(errorsOf(START + setting))
                .singleElement()
                .asString()
                .startsWith(":4: ")
                .contains("is empty");
    }

    @ParameterizedTest
    @EnumSource
    void everyKindOfMatchCanBeNamed(Match match) {
        assertThat(read(START + "blacklists: {list: {field: a, match: " + match + "}}")
                        .pipeline()
                        .blacklists())
                .map(Blacklist::match)
                .containsExactly(match);
    }

    @Test
    void aCycleOfTablesIsReportedAtItsLines() {
        assertThat(errorsOf(START + "tables:\n  a: {field: b.key}\n  b: {field: a.key}"))
                .containsExactly(
                        ":5: tables.a.field: 'b.key' depends on table a itself",
                        ":6: tables.b.field: 'a.key' depends on table b itself");
    }
}
