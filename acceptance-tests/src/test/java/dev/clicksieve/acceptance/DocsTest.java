package dev.clicksieve.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.rig.Child;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the docs and the examples tell a user to do works. */
class DocsTest {
    @TempDir
    Path folder;

    static List<String> blocks(Path page, String language) throws IOException {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Project.ROOT.resolve("docs"))) {
            return Stream.concat(
                            Stream.of("README.md", "README.zh-CN.md").map(Project.ROOT::resolve),
                            docs.filter(page -> page.toString().endsWith(".md")))
                    .toList();
        }
    }

    @Test
    void everyPipelineFileInTheDocsIsValid() throws IOException {
        List<String> names = new ArrayList<>();
        for (Path page : pages()) {
            for (String yaml : blocks(page, "yaml")) {
                names.add(PipelineFile.read(
                                Files.writeString(folder.resolve("p.yaml"), yaml),
                                Map.of("REDIS_PASSWORD", "x", "KAFKA_PASSWORD", "x", "TOKEN", "x", "DB_PASSWORD", "x"))
                        .pipeline()
                        .name());
            }
        }
        assertThat(names).hasSizeGreaterThan(3);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsToAFile(Path page) throws IOException {
        assertThat(Pattern.compile("]\\((?!http)([^)#]+)")
                        .matcher(Files.readString(page))
                        .results()
                        .map(link -> page.resolveSibling(link.group(1)))
                        .filter(Files::notExists))
                .isEmpty();
    }

    private void unpack() throws IOException {
        try (Stream<Path> built = Files.list(Project.TARGET)) {
            String archive = built.map(Path::toString)
                    .filter(name -> name.endsWith(".tar.gz"))
                    .findFirst()
                    .orElseThrow();
            new Child(folder, List.of("tar", "xzf", archive, "--strip-components=1")).succeeds();
        }
        Files.createSymbolicLink(folder.resolve("clicksieve"), folder.resolve("bin/clicksieve"));
    }

    @Test
    void theBillingPagesCommandsPrintWhatItShows() throws IOException {
        unpack();
        Path page = Project.ROOT.resolve("docs/billing.md");

        String printed = new Child(
                        folder.resolve("examples/billing"),
                        List.of("sh", "-ec", String.join("", blocks(page, "sh"))),
                        Map.of("PATH", folder.resolve("bin") + File.pathSeparator + System.getenv("PATH")))
                .succeeds()
                .out();

        assertThat(printed).contains(blocks(page, "text"));
        assertThat(folder.resolve("examples/billing/restated/blocked")).isNotEmptyDirectory();
    }

    @Test
    void theReadmesCommandsRunFromThePackage() throws IOException {
        unpack();
        StringBuilder printed = new StringBuilder();
        for (String command : blocks(Project.ROOT.resolve("README.md"), "sh").stream()
                .flatMap(String::lines)
                .filter(line -> line.startsWith("./clicksieve"))
                .toList()) {
            printed.append(new Child(folder, List.of("sh", "-c", command.replace(" demo", " demo --for 5s")))
                    .succeeds()
                    .out());
        }

        assertThat(printed).contains("blocked by burst", "blocked by double-click");
        assertThat(new Child(
                                folder,
                                List.of(
                                        "./clicksieve",
                                        "check",
                                        "examples/ad-clicks/pipeline.yaml",
                                        "examples/ad-clicks/clicks.csv"))
                        .succeeds()
                        .out())
                .contains("blocked by click-spam");
        assertThat(printed).contains(blocks(Project.ROOT.resolve("README.md"), "text"));
        assertThat(new Child(
                                folder,
                                List.of(
                                        "./clicksieve",
                                        "check",
                                        "examples/access-log/pipeline.yaml",
                                        "examples/access-log/access.log"))
                        .succeeds()
                        .out())
                .contains("blocked by crawlers", "blocked by office", "observed by referrer-spam");
    }

    @Test
    void bashCompletesCommandsAndOptions() throws IOException {
        unpack();
        String script = """
                source <(./clicksieve completion)
                complete_words() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"; _complete_clicksieve; echo "${COMPREPLY[*]}"; }
                complete_words ./clicksieve rec
                complete_words ./clicksieve recount p.yaml --dry
                """;

        assertThat(new Child(folder, List.of("bash", "-c", script))
                        .succeeds()
                        .out()
                        .lines())
                .containsExactly("recount", "--dry-run");
    }
}
