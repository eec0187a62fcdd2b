package dev.clicksieve.acceptance.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.acceptance.rig.ClassArchive;
import dev.clicksieve.acceptance.rig.Installed;
import dev.clicksieve.acceptance.rig.ManualPage;
import dev.clicksieve.launcher.fixture.Project;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.rig.Child;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the docs and the examples tell a user to do works. */
class DocsTest {
    /** What an excerpt of a pipeline file may leave out, by the pattern of its key. */
    private static final Map<String, String> USUAL_KEYS = Map.of(
            "name", "name: excerpt",
            "sources?", "source: {files: logs}",
            "format", "format: json",
            "time", "time: {field: time}");

    @TempDir
    static Path unpacked;

    @TempDir
    Path folder;

    @BeforeAll
    static void unpack() throws IOException {
        try (Stream<Path> built = Files.list(Installed.TARGET)) {
            String archive = built.map(Path::toString)
                    .filter(name -> name.endsWith(".tar.gz"))
                    .findFirst()
                    .orElseThrow();
            new Child(unpacked, List.of("tar", "xzf", archive, "--strip-components=1")).succeeds();
        }
    }

    @Test
    void everyPipelineFileInTheDocsIsValid() throws IOException {
        List<String> names = new ArrayList<>();
        for (ManualPage page : ManualPage.all()) {
            for (String yaml : page.blocks("yaml")) {
                names.add(PipelineFile.read(
                                Files.writeString(folder.resolve("p.yaml"), completed(yaml)),
                                Map.of("REDIS_PASSWORD", "x", "KAFKA_PASSWORD", "x", "TOKEN", "x", "DB_PASSWORD", "x"))
                        .pipeline()
                        .name());
            }
        }
        assertThat(names).contains("billing", "site", "excerpt");
    }

    /** A block with a name is a whole file, and must be valid as it is. */
    private static String completed(String yaml) {
        StringBuilder whole = new StringBuilder(yaml);
        USUAL_KEYS.forEach((key, line) -> {
            if (yaml.lines().noneMatch(own -> own.matches("(name|" + key + "):.*"))) {
                whole.append(line).append('\n');
            }
        });
        return whole.toString();
    }

    @ParameterizedTest
    @MethodSource("dev.clicksieve.acceptance.rig.ManualPage#all")
    void everyLinkLeadsToAFileAndItsHeading(ManualPage page) {
        assertThat(page.links()).allSatisfy(link -> {
            assertThat(page.target(link)).exists();
            if (link.contains("#")) {
                assertThat(new ManualPage(page.target(link)).anchors()).contains(link.replaceFirst(".*#", ""));
            }
        });
    }

    @Test
    void bothReadmesLinkEveryPage() throws IOException {
        List<Path> docs = ManualPage.all().stream()
                .map(ManualPage::file)
                .filter(file -> file.startsWith(Project.ROOT.resolve("docs")))
                .toList();

        for (ManualPage readme : List.of(ManualPage.at("README.md"), ManualPage.at("README.zh-CN.md"))) {
            assertThat(readme.links().stream().map(readme::target)).containsAll(docs);
        }
    }

    @Test
    void theFirstStepsPrintWhatThePageShows() throws IOException {
        follow("first-steps", "docs/first-steps.md");
    }

    @Test
    void billingAMonthAndAnsweringItsDisputePrintWhatThePagesShow() throws IOException {
        follow("billing", "docs/billing.md", "docs/disputes.md");
    }

    @Test
    void validatingClicksAndAttributingSalesPrintWhatThePageShows() throws IOException {
        follow("network", "docs/attribution.md");
    }

    @Test
    void stoppingABotPrintsWhatThePageShows() throws IOException {
        follow("ad-clicks", "docs/stop-a-bot.md");
    }

    /** In a copy of an example, saves each YAML block that starts with its file's name, and runs each console block. */
    private void follow(String example, String... pages) throws IOException {
        new Child(folder, List.of("cp", "-R", unpacked + "/examples/" + example + "/.", ".")).succeeds();
        for (ManualPage page : Stream.of(pages).map(ManualPage::at).toList()) {
            for (String yaml : page.blocks("yaml")) {
                Matcher name = Pattern.compile("# (\\S+\\.yaml)\n").matcher(yaml);
                if (name.lookingAt()) {
                    Files.writeString(folder.resolve(name.group(1)), yaml);
                }
            }
            assertThat(page.steps()).isNotEmpty();
            for (ManualPage.Step step : page.steps()) {
                assertThat(printed(folder, step.command())).as(step.command()).matches(step.output());
            }
        }
    }

    /** Both outputs, as a terminal shows them. The jars are the build's, because their class archive halves each start. */
    private static String printed(Path in, String command) {
        Path lib = Installed.TARGET.resolve("lib");
        ClassArchive.prepare(lib);
        return printed(in, command, Map.of("CLICKSIEVE_LIB", lib.toString()));
    }

    private static String printed(Path in, String command, Map<String, String> environment) {
        Map<String, String> all = new HashMap<>(environment);
        all.put("PATH", unpacked.resolve("bin") + File.pathSeparator + System.getenv("PATH"));
        all.put("JAVA_HOME", System.getProperty("java.home"));
        all.put("JAVA_OPTS", "-XX:TieredStopAtLevel=1");
        // A script keeps its characters in any locale, which an argument does not.
        Project scripts = new Project(in).write("step.sh", "exec 2>&1\n" + command + "\n");
        Child shell = new Child(in, List.of("bash", scripts.path("step.sh")), all);
        int status = shell.exitStatus();
        assertThat(status).as("%s%n%s", command, shell.out()).isZero();
        return shell.out();
    }

    @Test
    void theReadmesCommandsRunFromThePackage() {
        new Child(folder, List.of("cp", "-R", unpacked + "/examples", ".")).succeeds();
        ManualPage readme = ManualPage.at("README.md");

        String printed = readme.blocks("sh").stream()
                .flatMap(String::lines)
                .filter(line -> line.startsWith("./clicksieve"))
                .map(line -> line.substring("./".length()))
                .map(command -> printed(folder, command.replace(" demo", " demo --for 5s"), Map.of()))
                .reduce("", String::concat);

        assertThat(printed)
                .contains("blocked by burst", "blocked by double-click", "blocked by shown")
                .containsPattern("join touch +[1-9]")
                .contains(readme.blocks("text"));
    }

    @Test
    void theSmallExamplesBlockWhatTheySay() {
        assertThat(printed(unpacked.resolve("examples/ad-clicks"), "clicksieve check pipeline.yaml clicks.csv"))
                .contains("blocked by click-spam");
        assertThat(printed(unpacked.resolve("examples/access-log"), "clicksieve check pipeline.yaml access.log"))
                .contains("blocked by crawlers", "blocked by office", "observed by referrer-spam");
    }

    @Test
    void bashCompletesCommandsAndOptions() {
        String script = """
                source <(clicksieve completion)
                complete_words() { COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); COMP_LINE="$*"; _complete_clicksieve 2>/dev/null; echo "${COMPREPLY[*]}"; }
                complete_words ./clicksieve rec
                complete_words ./clicksieve recount p.yaml --dry
                """;

        assertThat(printed(folder, script).lines()).containsExactly("recount", "--dry-run");
    }
}
