package dev.clicksieve.launcher.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.sieve.ConfigError;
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

/** One YAML file, and the errors that are found in it, each with its line. */
final class YamlDocument {
    private static final int MOST_BYTES = 1 << 20;

    private record LocatedError(int line, String path, String message) {}

    final Map<String, String> environment;
    final Path folder;
    private final Path file;
    private final List<LocatedError> errors = new ArrayList<>();
    private final Map<String, Integer> lineOfPath = new HashMap<>();

    YamlDocument(Path file, Map<String, String> environment) {
        this.file = file;
        this.environment = environment;
        this.folder = requireNonNull(file.toAbsolutePath().getParent()).normalize();
    }

    /** A syntax error is reported without the text around it, because that may be a password. */
    Setting root() {
        try {
            Optional<Node> root = new Compose(LoadSettings.builder().build()).composeString(text());
            return new Setting(this, "", 1, root.orElseThrow(() -> fatal("", "the file is empty")));
        } catch (MarkedYamlEngineException e) {
            String error = Objects.toString(e.getProblem(), "").replaceFirst("(alias|tag handle) .*", "$1");
            throw fatal(
                    e.getProblemMark().map(mark -> ":" + (mark.getLine() + 1)).orElse(""), "not YAML: " + error);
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

    void reportError(int line, String path, String message) {
        errors.add(new LocatedError(line, path, message));
    }

    /** Adds an error of the pipeline as a whole, unless it only follows from an error that is known already. */
    void reportError(ConfigError error, List<String> knownPaths) {
        if (knownPaths.stream()
                .noneMatch(known -> error.path().equals(known) || error.path().startsWith(known + "."))) {
            String path = error.path();
            while (!lineOfPath.containsKey(path) && path.contains(".")) {
                path = path.substring(0, path.lastIndexOf('.'));
            }
            reportError(lineOfPath.getOrDefault(path, 1), error.path(), error.message());
        }
    }

    List<String> pathsWithErrors() {
        return errors.stream().map(LocatedError::path).toList();
    }

    void requireNoErrors() {
        if (!errors.isEmpty()) {
            throw new UsageErrors(errors.stream()
                    .distinct()
                    .sorted(Comparator.comparingInt(LocatedError::line))
                    .map(error -> file + ":" + error.line() + ": " + new ConfigError(error.path(), error.message()))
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

    private UsageErrors fatal(String line, String message) {
        return new UsageErrors(List.of(file + line + ": " + message));
    }
}
