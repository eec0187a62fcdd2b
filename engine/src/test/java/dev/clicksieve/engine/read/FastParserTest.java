package dev.clicksieve.engine.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.clicksieve.domain.format.Format;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.Wrapper;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.engine.bytes.Bytes;
import io.vavr.control.Either;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FastParserTest {
    private static final List<String> KEYS = List.of("a", "b", "a.b", "0", "1", "", "é", "\\u0061");
    private static final List<String> PATHS = List.of("a", "b", "a.b", "a.0", "a.1.b", "b.a.b", "a.", "a.00", "é.a");
    private static final List<String> SCALARS = List.of(
            "1",
            "-0.50",
            "1e3",
            "true",
            "null",
            "\"\"",
            "\" x é \"",
            "\"a\\\"\\\\\"",
            "\"\\/c?a\\u0026b\\n\"",
            "\"\\u00e9\"",
            "\"\\ud83d\"",
            "\"\\u0000\"");
    private static final List<String> CELLS =
            List.of("2024-01-31", "15:04:05", "-", "-", "/c", "é", "a%2520b", "%2", "", "a b", "\"a b\"", "#");
    private static final Pattern DIGIT = Pattern.compile("#");
    private static final List<String> TEXTS = List.of(
            "x,y",
            "x,y",
            "é,7",
            " x,y",
            "{x,y z: w",
            "",
            "message repeated 2 times: [x,y",
            "\uFEFFx,y",
            "x,y\\r",
            "x\\u0026\\\\,\\ty");

    /** Each hash stands for any digit. */
    private static final Map<Wrapper, List<String>> WRAPPED = Map.of(
            Wrapper.DOCKER,
            List.of(
                    "{\"log\":\"TEXT\\n\",\"stream\":\"stdout\"}",
                    "{\"log\":\"TEXT\\n\"}",
                    "{\"log\":\"TEXT\"}",
                    "{\"log\":\"TEXT\\nTEXT\\n\"}",
                    "{\"log\":\"a,b\\n\",\"log\":\"TEXT\"}",
                    "{\"a\":{\"log\":\"TEXT\\n\"},\"log\":#}"),
            Wrapper.CRI,
            List.of(
                    "2024-0#-31T1#:04:05.###Z stdout F TEXT",
                    "2024-01-31T15:04:0#.#Z stderr F:x TEXT",
                    "2024-01-31T15:04:05.###Z stdout P TEXT"),
            Wrapper.SYSLOG,
            List.of(
                    "<1#>Jan 3# 15:04:0# web# nginx: TEXT",
                    "Jan  # 15:04:05 nginx[##]: TEXT",
                    "Jan 31 15:04:05 nginx[##]:TEXT",
                    "Jan 31 15:04:05 nginx:TEXT",
                    "<191> # - web app - - - TEXT",
                    "<191> 1 - web# app ## - [a b=\"# ]\"] TEXT"));

    private static final String NOISE = " \t\",:\\[]{}u0.#";

    /** The values of a line, or nothing if the fast parser gives up. */
    private static Optional<List<String>> parsed(String line, FastParser parser, List<String> wanted) {
        byte[] text = Bytes.padded(line.getBytes(UTF_8));
        String[] values = wanted.stream().map(field -> "").toArray(String[]::new);
        Layout.Values out = new Layout.Values() {
            @Override
            public void set(int column, int from, int to) {
                copy(column, text, from, to);
            }

            @Override
            public void copy(int column, byte[] value, int from, int to) {
                values[column] = FieldValues.normalize(Bytes.string(value, from, to));
            }

            @Override
            public void ignore() {
                fail("only the plain parser ignores a line");
            }

            @Override
            public void reject(Reason reason, String detail) {
                fail("only the plain parser rejects a line");
            }
        };
        return parser.parse(text, 0, text.length - Bytes.SPARE, out) ? Optional.of(List.of(values)) : Optional.empty();
    }

    private static void requireAgreement(Supplier<String> lines, Format format, List<String> wanted, Random random) {
        Layout layout = format.layout().orElseThrow();
        FastParser parser = FastParser.of(layout, wanted);
        int taken = 0;
        for (int i = 0; i < 200; i++) {
            StringBuilder line = new StringBuilder(lines.get());
            int at = random.nextInt(line.length());
            if (random.nextBoolean()) {
                line.replace(at, at + random.nextInt(2), String.valueOf(NOISE.charAt(random.nextInt(NOISE.length()))));
            }
            Optional<List<String>> values = parsed(line.toString(), parser, wanted);
            if (values.isPresent()) {
                assertThat(layout.lineParser(wanted).parse(line.toString()))
                        .as("%s of %s", wanted, line)
                        .contains(Either.right(values.get()));
                taken++;
            }
        }
        assertThat(taken).isPositive();
    }

    private static String oneOf(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String object(Random random, int depth) {
        return Stream.generate(
                        () -> '"' + oneOf(KEYS, random) + oneOf(List.of("\":", "\" : "), random) + value(random, depth))
                .limit(random.nextInt(4))
                .collect(Collectors.joining(",", "{", "}"));
    }

    private static String value(Random random, int depth) {
        return switch (depth == 3 ? 0 : random.nextInt(4)) {
            case 2 -> object(random, depth + 1);
            case 3 ->
                Stream.generate(() -> value(random, depth + 1))
                        .limit(random.nextInt(3))
                        .collect(Collectors.joining(", ", "[", "]"));
            default -> oneOf(SCALARS, random);
        };
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1,a b,中",
                "\"1\",\"a,b\",",
                "1,\"a\",c,",
                "{\"a\":-10.5, \"b\" : \"longer than a word\",\"c\":null,\"d\":true,\"e\":0}",
                "{\"a\":\"\\/c?ad=1\\u0026uid=2\",\"headers\":{\"Platform\":[\"\\\"Windows\\\"\"],\"none\":[]}}",
                "2024-01-31 15:04:05 /c"
            })
    void ordinaryLinesTakeTheFastPath(String line) {
        Format format = line.startsWith("{")
                ? Formats.json()
                : line.contains(",") ? Formats.csv("a", "b", "c") : Formats.w3c("date", "time", "a");

        assertThat(parsed(line, FastParser.of(format.layout().orElseThrow(), List.of("a")), List.of("a")))
                .isPresent();
    }

    @Property(seed = "26", tries = 100)
    void nestedJsonIsReadAsThePlainParserReadsIt(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> wanted =
                Stream.generate(() -> oneOf(PATHS, random)).limit(4).distinct().toList();

        requireAgreement(() -> object(random, 0), Formats.json(), wanted, random);
    }

    @Property(seed = "27", tries = 300)
    void aWrappedLineIsReadAsThePlainParserReadsIt(@ForAll long seed) {
        Random random = new Random(seed);
        Wrapper wrapper = List.of(Wrapper.values()).get(random.nextInt(WRAPPED.size()));
        List<String> shapes = WRAPPED.get(wrapper);
        Supplier<String> lines = () -> DIGIT.matcher(oneOf(shapes, random))
                .replaceAll(digit -> String.valueOf(random.nextInt(10)))
                .replace("TEXT", oneOf(TEXTS, random));
        requireAgreement(lines, Formats.csv("a", "b").wrappedIn(wrapper), List.of("b", "a"), random);
    }

    @Property(seed = "26", tries = 100)
    void aW3cLineIsReadAsThePlainParserReadsIt(@ForAll long seed) {
        Random random = new Random(seed);
        String last = oneOf(List.of("x-edge-location", "s-ip"), random);
        String separator = oneOf(List.of(" ", "\t"), random);

        requireAgreement(
                () -> Stream.generate(() -> oneOf(CELLS, random)).limit(4).collect(Collectors.joining(separator)),
                Formats.w3c("date", "time", "cs-uri-query", last),
                List.of("date-time", "CS-URI-QUERY", last, "absent"),
                random);
    }
}
