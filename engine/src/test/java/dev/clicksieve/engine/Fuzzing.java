package dev.clicksieve.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Match;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.field.Take;
import dev.clicksieve.domain.format.Format;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.format.Wrapper;
import dev.clicksieve.domain.sieve.Pipeline;
import io.vavr.control.Try;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Targets for Jazzer, chosen by the property {@code target}: no bytes may make a parser throw, unbalance the ledger,
 * make the two evaluators disagree, or give an answer that depends on how they arrived. The tests replay a few inputs
 * through each.
 */
public final class Fuzzing {
    private static final Map<String, Consumer<byte[]>> TARGETS = Map.of(
            "csv",
            bytes -> log(bytes.length % 2 == 0 ? Formats.csv() : Formats.csv("a", "b"), "a", bytes),
            "words",
            bytes -> log(Formats.words("a", "b"), "a", bytes),
            "json",
            bytes -> log(Formats.json(), "a.b", bytes),
            "access-log",
            bytes -> log(Formats.accessLog(), "path", bytes),
            "layout",
            Fuzzing::layout,
            "w3c",
            bytes -> log(Formats.w3c(), "c-ip", bytes),
            "wrappers",
            bytes -> Stream.of(Wrapper.values())
                    .forEach(wrapper -> log(
                            (bytes.length % 2 == 0 ? Formats.json() : Formats.csv()).wrappedIn(wrapper), "a", bytes)),
            "fields",
            Fuzzing::fields,
            "values",
            Fuzzing::values,
            "entries",
            Fuzzing::entries);

    private Fuzzing() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        TARGETS.get(System.getProperty("target")).accept(bytes);
    }

    static void everyTarget(byte[] bytes) {
        TARGETS.values().forEach(target -> target.accept(bytes));
    }

    private static void log(Format format, String field, byte[] bytes) {
        Pipeline pipeline =
                Pipeline.named("fuzz", format).count(Count.of("c", field)).build();
        format.layoutOf(bytes, pipeline.ownFields())
                .forEach(layout -> assertThat(Evaluated.of(pipeline, Evaluated.Log.of(layout, 0, bytes, 3))
                                .fates())
                        .isEqualTo(Evaluated.of(pipeline, Evaluated.Log.of(layout, 0, bytes, 1 << 20))
                                .fates()));
    }

    /** The first line is the layout of the others. */
    private static void layout(byte[] bytes) {
        String[] parts = (new String(bytes, UTF_8) + "\n").split("\n", 2);
        Try.of(() -> Formats.accessLog(parts[0]))
                .recover(IllegalArgumentException.class, Formats.accessLog("$host $upstream_addr \"$request\""))
                .mapTry(format -> {
                    log(format, format.fields().get(0), parts[1].getBytes(UTF_8));
                    return format;
                })
                .get();
    }

    private static void fields(byte[] bytes) {
        DerivedField copy = DerivedField.of("copy", "line");
        Pipeline.Builder builder = Pipeline.named("fuzz", Formats.words("line"))
                .field(DerivedField.of("ad", "line").param("ad"))
                .field(DerivedField.of("client", "line").clientIp())
                .field(copy);
        Stream.of(Take.URL_PATH, Take.HOST, Take.DOMAIN)
                .forEach(take ->
                        builder.field(DerivedField.of(take.label(), "copy").take(take)));
        Pipeline pipeline = builder.build();
        assertThat(Evaluated.of(pipeline, Evaluated.Log.of(pipeline.headlessLayout(), 0, bytes, 99))
                        .clicks())
                .allMatch(click -> click.get("copy").equals(click.get("line")));
    }

    private static void values(byte[] bytes) {
        Pipeline pipeline = Pipeline.named("fuzz", Formats.csv("time", "price").separator('|'))
                .time("time", ZoneId.of("America/Havana"))
                .count(Count.of("c").per(Duration.ofMinutes(90)).summing("price"))
                .build();
        Evaluated evaluated = Evaluated.of(pipeline, Evaluated.Log.of(pipeline.headlessLayout(), 0, bytes, 99));
        assertThat(evaluated.clicks()).allMatch(click -> click.time().isBefore(Evaluated.NOW.plusSeconds(86_401)));
    }

    private static void entries(byte[] bytes) {
        String[] parts = (new String(bytes, UTF_8) + "\n").split("\n", 2);
        for (Match match : List.of(Match.DOMAIN, Match.IP, Match.REGEX)) {
            Blacklist list = Blacklist.of("list", "field").matching(match);
            if (list.faultOf(parts[0]).isEmpty()) {
                boolean matches = list.matcherOf(List.of(parts[0]))
                        .entryFor(parts[1].strip())
                        .isPresent();
                assertThat(match != Match.REGEX
                                || matches
                                        == com.google.re2j.Pattern.compile(parts[0])
                                                .matcher(parts[1].strip())
                                                .find())
                        .isTrue();
            }
        }
    }
}
