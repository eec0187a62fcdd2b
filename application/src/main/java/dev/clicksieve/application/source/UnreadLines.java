package dev.clicksieve.application.source;

import dev.clicksieve.application.evaluation.PlainLineSplitter;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.sieve.LogLine;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.domain.sieve.Sieve;
import dev.clicksieve.domain.text.SafeText;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Looks through the lines that wait in a source for one that is not known to be of some time or later. */
final class UnreadLines {
    /** A longer backlog may hide such a line, and is not searched. */
    private static final long MOST_BYTES = 16L << 20;

    private static final long BYTES_PER_PLAN = 256 * 1024;
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration POLL = Duration.ofMillis(20);

    private final Rules rules;
    private final Instant end;
    private final boolean knowsTimes;

    /** It loads no list or table, so it goes by the lines' times alone. */
    UnreadLines(Pipeline whole, Instant end, Instant now) {
        Pipeline bare = new Pipeline(
                whole.name(),
                whole.inputs(),
                whole.input(),
                whole.derived(),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                whole.tables(),
                List.of());
        this.rules = new Rules(bare, Map.of(), now);
        this.end = end;
        this.knowsTimes = bare.timeFields()
                .flatMap(bare.fieldGraph()::tablesBehind)
                .findAny()
                .isEmpty();
    }

    /**
     * Says in words what waits, or returns empty text.
     *
     * @param source is opened to be drained, and resumed at the stored position
     */
    String causeIn(Source source) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (long bytes = 0; ; ) {
            Source.Plan plan = source.plan(new Source.Budget(BYTES_PER_PLAN, BYTES_PER_PLAN));
            Optional<Place> early =
                    plan.slices().stream().flatMap(this::earlyLinesOf).findFirst();
            bytes += plan.bytes();
            if (early.isPresent()) {
                return "a line at offset " + early.get().offset() + " of "
                        + early.get().origin() + " is not yet read";
            } else if (plan.ended()) {
                return "";
            } else if (bytes + plan.backlogBytes() > MOST_BYTES) {
                return "a backlog of " + SafeText.bytes(bytes + plan.backlogBytes()) + " is waiting";
            } else if (System.nanoTime() - deadline > 0) {
                return plan.trouble().orElse("the source has not been read to its end");
            } else if (plan.slices().isEmpty()) {
                LockSupport.parkNanos(POLL.toNanos());
            }
        }
    }

    private Stream<Place> earlyLinesOf(Slice slice) {
        Sieve sieve = new Sieve(rules, slice.layout());
        List<Place> places = new ArrayList<>();
        PlainLineSplitter.split(slice, rules.now(), line -> {
            if (places.isEmpty() && (!knowsTimes || mayBeEarly(sieve, line))) {
                places.add(line.place());
            }
        });
        return places.stream();
    }

    private boolean mayBeEarly(Sieve sieve, LogLine line) {
        return sieve.screen(line)
                .filter(screened -> !screened.exists(click -> !click.time().isBefore(end)))
                .isPresent();
    }
}
