package dev.clicksieve.launcher.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.sieve.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;

/** One YAML file, and the mistakes that are found in it, each at its line. */
final class Document {
    private static final int MOST_BYTES = 1 << 20;

    private record Mistake(int line, String path, String message) {}

    final Map<String, String> environment;
    private final Path file;
    private final List<Mistake> mistakes = new ArrayList<>();
    private final Map<String, Integer> lineOfPath = new HashMap<>();

    Document(Path file, Map<String, String> environment) {
        this.file = file;
        this.environment = environment;
    }

    /** A syntax error is told without the text around it, which may be a password. */
    Setting root() {
        try {
            Optional<Node> root = new Compose(LoadSettings.builder().build()).composeString(text());
            return new Setting(this, "", 1, root.orElseThrow(() -> fatal("", "the file is empty")));
        } catch (MarkedYamlEngineException e) {
            String problem = Objects.toString(e.getProblem(), "").replaceFirst("(alias|tag handle) .*", "$1");
            throw fatal(
                    e.getProblemMark().map(mark -> ":" + (mark.getLine() + 1)).orElse(""), "not YAML: " + problem);
        } catch (YamlEngineException e) {
            throw fatal(
                    "",
                    "not YAML: "
                            + Objects.toString(e.getMessage(), "")
                                    .lines()
                                    .findFirst()
                                    .orElse(""));
        } catch (StackOverflowError e) {
            throw fatal("", "the file is nested too deeply");
        }
    }

    void saw(String path, int line) {
        lineOfPath.putIfAbsent(path, line);
    }

    void complain(int line, String path, String message) {
        mistakes.add(new Mistake(line, path, message));
    }

    /** Adds a problem of the pipeline as a whole, unless it only follows from a mistake that is known. */
    void complain(Problem problem, List<String> knownPaths) {
        if (knownPaths.stream()
                .noneMatch(
                        known -> problem.path().equals(known) || problem.path().startsWith(known + "."))) {
            String path = problem.path();
            while (!lineOfPath.containsKey(path) && path.contains(".")) {
                path = path.substring(0, path.lastIndexOf('.'));
            }
            complain(lineOfPath.getOrDefault(path, 1), problem.path(), problem.message());
        }
    }

    List<String> mistakenPaths() {
        return mistakes.stream().map(Mistake::path).toList();
    }

    void requireNoMistakes() {
        if (!mistakes.isEmpty()) {
            throw new Mistakes(mistakes.stream()
                    .distinct()
                    .sorted(Comparator.comparingInt(Mistake::line))
                    .map(mistake -> file + ":" + mistake.line() + ": " + new Problem(mistake.path(), mistake.message()))
                    .toList());
        }
    }

    private String text() {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MOST_BYTES + 1);
            if (bytes.length > MOST_BYTES) {
                throw fatal("", "a pipeline file has at most 1 MiB; put long lists in files of their own");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw fatal("", "the file is not UTF-8");
        } catch (IOException e) {
            throw fatal("", e instanceof NoSuchFileException ? "no such file" : "cannot be read: " + e.getMessage());
        }
    }

    private Mistakes fatal(String line, String message) {
        return new Mistakes(List.of(file + line + ": " + message));
    }
}
