package dev.clicksieve.launcher.settings;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.WindowZone;
import io.vavr.control.Try;
import java.net.InetSocketAddress;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/**
 * One place in a pipeline file, which may be absent. Reading it as the wrong kind records an error and returns a
 * harmless value, so that one pass finds every error. Every scalar is text: {@code 007} and {@code no} stay as they are
 * typed.
 */
final class Setting {
    private static final Pattern VARIABLE = Pattern.compile("\\$(\\$?)\\{(\\w+)}");
    private static final Pattern ADDRESS = Pattern.compile("(?:(?:\\[(.+)]|([^:\\s]*)):)?(\\d{1,5})");

    private final YamlDocument document;
    private final String path;
    private final int line;
    private final @Nullable Node node;
    private final boolean isWritten;

    Setting(YamlDocument document, String path, int line, @Nullable Node node) {
        this.document = document;
        this.path = path;
        this.line = line;
        this.node = node instanceof ScalarNode scalar
                        && scalar.isPlain()
                        && scalar.getValue().isEmpty()
                ? null
                : node;
        this.isWritten = node != null;
        document.saw(path, line);
    }

    /** The folder that the file's paths are relative to. */
    Path folder() {
        return document.folder;
    }

    boolean isPresent() {
        return node != null;
    }

    /** Whether the key stands in the file, with or without a value. */
    boolean isWritten() {
        return isWritten;
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    void reportError(String message) {
        document.reportError(line, path, message);
    }

    /** Records an error, unless this place has one already. */
    void reportErrorOnce(String message) {
        if (!document.pathsWithErrors().contains(path)) {
            reportError(message);
        }
    }

    /** Records an error for a key without a value, where leaving the key out would mean something else. */
    Setting notLeftEmpty() {
        if (isWritten && node == null) {
            reportError("is empty");
        }
        return this;
    }

    /** Records an error for a key that is given where it has no meaning. */
    void forbidUnless(boolean isAllowed, String message) {
        if (isPresent() && !isAllowed) {
            reportError(message);
        }
    }

    /** Returns the first of these keys that is given, or empty text. Several are an error, with this advice. */
    String atMostOneOf(String advice, String... keys) {
        List<String> given = Stream.of(keys)
                .filter(key -> get(key).notLeftEmpty().isPresent())
                .toList();
        if (given.size() > 1) {
            reportError("has both " + given.get(0) + " and " + given.get(1) + advice);
        }
        return given.isEmpty() ? "" : given.get(0);
    }

    Setting required() {
        if (node == null) {
            reportError("is required");
        }
        return this;
    }

    /** A mapping's members, in order, whatever their names. */
    Map<String, Setting> members() {
        Map<String, Setting> members = new LinkedHashMap<>();
        if (node instanceof MappingNode mapping) {
            for (NodeTuple member : mapping.getValue()) {
                String name = member.getKeyNode() instanceof ScalarNode key ? key.getValue() : "?";
                Setting child = child(
                        name,
                        member.getKeyNode()
                                .getStartMark()
                                .map(mark -> mark.getLine() + 1)
                                .orElse(line),
                        member.getValueNode());
                if (members.putIfAbsent(name, child) != null) {
                    child.reportError("is given twice");
                }
            }
        } else if (node != null) {
            reportError("must be keys with values, such as {key: value}");
        }
        return members;
    }

    /**
     * Records an error for each key that is not one of these. What follows a colon in a key may be a password, and is
     * not repeated.
     */
    Setting allowing(String... keys) {
        members().forEach((name, member) -> {
            if (!List.of(keys).contains(name)) {
                child(name.replaceFirst("(?s)[:=].*", ""), member.line, null)
                        .reportError("is not a known key; there are " + String.join(", ", keys));
            }
        });
        return this;
    }

    Setting get(String key) {
        Setting member = isMapping() ? members().get(key) : null;
        return member != null ? member : child(key, line, null);
    }

    String text() {
        return text("");
    }

    String text(String otherwise) {
        if (node instanceof ScalarNode scalar) {
            String text = VARIABLE.matcher(scalar.getValue())
                    .replaceAll(found -> Matcher.quoteReplacement(
                            found.group(1).isEmpty()
                                    ? variable(found.group(2))
                                    : found.group().substring(1)));
            if (text.isBlank() && !scalar.getValue().isBlank()) {
                // An empty value would quietly mean no token, no output, or the pipeline's own folder.
                reportErrorOnce("is empty, as " + scalar.getValue().strip() + " is empty in the environment");
            }
            return text;
        } else if (node != null) {
            reportError("must be a single value");
        }
        return otherwise;
    }

    /** The text without the environment's variables put in, for a value that has variables of its own. */
    String literalText() {
        return node instanceof ScalarNode scalar ? scalar.getValue() : text();
    }

    /** A list, or one value standing for a list of one. */
    List<String> texts() {
        if (node instanceof SequenceNode sequence) {
            return sequence.getValue().stream()
                    .map(item -> new Setting(document, path, line, item).text())
                    .toList();
        }
        return node == null ? List.of() : List.of(text());
    }

    <T> T as(Function<String, Optional<T>> parse, String expected, T otherwise) {
        int known = document.pathsWithErrors().size();
        String text = text();
        Optional<T> value = node == null ? Optional.of(otherwise) : parse.apply(text);
        if (value.isEmpty() && known == document.pathsWithErrors().size()) {
            reportError(SafeText.quoted(text.replaceFirst("(?s).*@", "…@")) + " is not " + expected);
        }
        return value.orElse(otherwise);
    }

    /** Makes a value with code that throws an {@link IllegalArgumentException}, whose message is then the error. */
    <T> Optional<T> checked(Supplier<T> make) {
        try {
            return Optional.of(make.get());
        } catch (IllegalArgumentException e) {
            reportErrorOnce(String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    String oneOf(String... choices) {
        return as(
                text -> Optional.of(Case.fold(text)).filter(List.of(choices)::contains),
                "one of " + String.join(", ", choices),
                choices[0]);
    }

    /** Reads one of these constants by its label. The first stands for a key that is absent. */
    <E extends Enum<E>> E oneOf(E[] constants) {
        List<String> labels = Stream.of(constants).map(Setting::labelOf).toList();
        return constants[labels.indexOf(oneOf(labels.toArray(String[]::new)))];
    }

    /** How a pipeline file spells a constant: {@code sorted-set} for {@code SORTED_SET}. */
    static String labelOf(Enum<?> constant) {
        return Case.fold(constant.name()).replace('_', '-');
    }

    boolean flag() {
        return oneOf("false", "true").equals("true");
    }

    long number(long otherwise) {
        return as(
                text -> Optional.of(text.replace("_", ""))
                        .filter(digits -> digits.matches("0*[1-9]\\d{0,14}"))
                        .map(Long::valueOf),
                "a whole number from 1",
                otherwise);
    }

    Duration span(Duration otherwise) {
        return as(Durations::parse, "a span such as 500ms, 30s, 5m, 1h or 7d", otherwise);
    }

    /** The length of a window, which must be given. */
    Duration window() {
        return as(Durations::parseWindow, "a span such as 30s, 5m, 1h, 7d, 1mo or 1y", Duration.ofDays(1));
    }

    ZoneId zone(ZoneId otherwise) {
        return as(id -> Try.of(() -> ZoneId.of(id)).toJavaOptional(), "a zone such as UTC or Asia/Shanghai", otherwise);
    }

    /** Text with a slash or a sign must be a zone, so that a mistyped id is not taken for a field. */
    WindowZone windowZone() {
        return as(
                text -> Try.<WindowZone>of(() -> new WindowZone.Fixed(ZoneId.of(text)))
                        .toJavaOptional()
                        .or(() -> Optional.of(text)
                                .filter(name -> name.matches("[\\p{L}_][^/+:]*"))
                                .map(WindowZone.OfField::new)),
                "a zone such as UTC or Asia/Shanghai, or the name of a field",
                WindowZone.OF_THE_PIPELINE);
    }

    /** Reads a decimal mark. */
    DecimalMark decimalMark() {
        return oneOf(".", ",").equals(",") ? DecimalMark.COMMA : DecimalMark.POINT;
    }

    Charset encoding() {
        return as(
                text -> Try.of(() -> Charset.forName(text)).toJavaOptional(),
                "an encoding such as UTF-8 or GBK",
                UTF_8);
    }

    /** Empty text if it is absent. */
    String separator() {
        return as(
                text -> Optional.of(Set.of("\\t", "tab").contains(text) ? "\t" : text)
                        .filter(separator -> separator.matches("[^\"\\\\\r\n]{1,8}|\\\\")),
                "a separator of up to eight characters, without a quote or a line end",
                "");
    }

    /** A port alone means loopback. */
    InetSocketAddress address() {
        return as(
                text -> {
                    Matcher parts = ADDRESS.matcher(text);
                    if (!parts.matches() || Integer.parseInt(parts.group(3)) > 65_535) {
                        return Optional.empty();
                    }
                    String host = Objects.toString(parts.group(1), Objects.toString(parts.group(2), ""));
                    return Optional.of(InetSocketAddress.createUnresolved(
                            host.isEmpty() ? "127.0.0.1" : host, Integer.parseInt(parts.group(3))));
                },
                "an address such as 127.0.0.1:9999",
                InetSocketAddress.createUnresolved("127.0.0.1", 0));
    }

    private String variable(String name) {
        if (!document.environment.containsKey(name)) {
            reportError("the environment has no variable " + name);
        }
        return document.environment.getOrDefault(name, "");
    }

    private Setting child(String name, int childLine, @Nullable Node value) {
        return new Setting(document, path.isEmpty() ? name : path + "." + name, childLine, value);
    }
}
