package dev.clicksieve.acceptance;

import dev.clicksieve.rig.Child;
import dev.clicksieve.rig.Rig;
import io.vavr.control.Try;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;

/** Clicksieve 0.1.0, built from the repository's history the first time that a test needs it. */
final class FirstRelease {
    private static final String COMMIT = "8e805cd";
    private static final Path CHECKOUT = Path.of("target/release-0.1.0").toAbsolutePath();

    private FirstRelease() {}

    static Child start(Project project, String... arguments) {
        return project.start(
                Map.of(
                        "CLICKSIEVE_LIB",
                        checkout().resolve("launcher/target/lib").toString()),
                arguments);
    }

    /** The folder in which that release has been built. */
    static Path checkout() {
        Path built = CHECKOUT.resolve("built");
        if (Files.notExists(built)) {
            Assumptions.assumeTrue(
                    Rig.onPath("git").isPresent()
                            && new Child(CHECKOUT, List.of("git", "cat-file", "-e", COMMIT)).exitStatus() == 0,
                    "this test needs git, and a clone whose history has commit " + COMMIT);
            new Child(
                            CHECKOUT,
                            List.of(
                                    "git",
                                    "-C",
                                    Project.ROOT.toString(),
                                    "archive",
                                    "-o",
                                    CHECKOUT + "/source.tar",
                                    COMMIT))
                    .succeeds();
            new Child(CHECKOUT, List.of("tar", "xf", "source.tar")).succeeds();
            new Child(
                            CHECKOUT,
                            List.of(
                                    "mvn",
                                    "-B",
                                    "-q",
                                    "-pl",
                                    "launcher",
                                    "-am",
                                    "package",
                                    "-Dmaven.test.skip",
                                    "-Dclicksieve.skipArchive"))
                    .succeeds();
            Try.run(() -> Files.createFile(built)).get();
        }
        return CHECKOUT;
    }
}
