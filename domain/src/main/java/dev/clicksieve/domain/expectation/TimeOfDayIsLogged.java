package dev.clicksieve.domain.expectation;

import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.TimeReader;
import dev.clicksieve.domain.time.Timing;
import dev.clicksieve.domain.time.Windows;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Some line has a time of day, where a count or a limit has windows that are shorter than a day.
 *
 * @param rule the first such count or limit
 */
record TimeOfDayIsLogged(Timing timing, TimeReader reader, String rule) implements Expectation {
    private static final Pattern CLOCK_OR_EPOCH = Pattern.compile(":|\\d{9}");

    static Optional<Expectation> of(Pipeline pipeline) {
        Predicate<Duration> isShort = length -> !length.isZero() && length.toDays() == 0;
        return Stream.concat(
                        pipeline.limits().stream()
                                .filter(limit -> isShort.test(limit.per()))
                                .map(limit -> "limit " + limit.name()),
                        pipeline.counts().stream()
                                .filter(count -> isShort.test(count.window()))
                                .map(count -> "count " + count.name()))
                .findFirst()
                .filter(unused -> pipeline.timing().isInLine())
                .map(rule -> new TimeOfDayIsLogged(
                        pipeline.timing(), pipeline.timing().reader(), rule));
    }

    @Override
    public String id() {
        return "clock " + timing.field();
    }

    @Override
    public List<String> fields() {
        return List.of(timing.field());
    }

    @Override
    public Finding test(Fields line, Supplier<String> text) {
        String value = line.get(timing.field());
        return reader.read(value)
                .map(time -> Finding.of(CLOCK_OR_EPOCH.matcher(value).find() || !isMidnight(time)))
                .orElse(Finding.NOT_APPLICABLE);
    }

    @Override
    public String sample(Fields line, Supplier<String> text) {
        return SafeText.quoted(line.get(timing.field()));
    }

    @Override
    public String notice(Evidence evidence, Function<String, List<String>> keysOf) {
        return rule + " has windows shorter than a day, but the field " + timing.field()
                + " is a date without a time in " + evidence.lines() + ", " + evidence.examples()
                + "; name a time.field that has the time of day, or join two fields";
    }

    private boolean isMidnight(Instant time) {
        return new Windows(Duration.ofDays(1), timing.writtenIn()).startOf(time.getEpochSecond())
                == time.getEpochSecond();
    }
}
