package dev.clicksieve.application.explain;

import dev.clicksieve.application.join.JoinsProgress;
import dev.clicksieve.application.limit.LimitStates;
import dev.clicksieve.application.query.ResultStore;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.JoinedLine;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.domain.join.PartnerPage;
import dev.clicksieve.domain.join.RememberedPartners;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.TimeText;
import io.vavr.Lazy;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Pairs the lines that are explained with the stored partners and with each other, and puts that into words. */
final class ExplainedJoins {
    private final Pipeline pipeline;
    private final Lazy<JoinsProgress> progress;
    private final Lazy<Boolean> hasRun;
    private final RememberedPartners partners;

    ExplainedJoins(Pipeline pipeline, ResultStore results) {
        Lazy<LimitStates> states = Lazy.of(results::limitStates);
        this.pipeline = pipeline;
        this.progress = Lazy.of(() -> results.history().joins());
        this.hasRun = Lazy.of(() -> results.history().endOfClicks().isPresent());
        this.partners = new RememberedPartners(
                (join, key, window, page) -> progress.get().of(join.name()).isPresent()
                        ? states.get().partnersOf(join, key, window, page)
                        : Optional.of(PartnerPage.EMPTY));
    }

    /** A join that no run has had yet would begin after all lines so far. */
    Pairing pair(Join join, JoinedLine line) {
        long seenFrom = progress.get()
                .of(join.name())
                .map(stored ->
                        Math.max(stored.seenFrom(), progress.get().skipped().before()))
                .orElseGet(() -> hasRun.get() ? Long.MAX_VALUE : Long.MIN_VALUE);
        Pairing pairing = partners.meet(join, line);
        return line.key().isEmpty() ? pairing : pairing.given(join, line.millis(), seenFrom);
    }

    /** Returns empty text for a line that seeks no partner. */
    String inWords(Join join, JoinedLine line, Pairing pairing, Fields fields) {
        return switch (pairing.kind()) {
            case NOT_SOUGHT -> "";
            case TOO_LATE -> join.tooLate().detail();
            case MATCHED ->
                "its partner is the line of " + textOf(line.millis() - pairing.delayMillis()) + ": "
                        + fieldsOf(join, fields);
            case UNCHECKED ->
                whyNone(join, line, fields) + "; it passes, as the join has not seen a whole within before it";
            case UNMATCHED ->
                whyNone(join, line, fields)
                        + (join.unmatched() == Join.Unmatched.OBSERVED ? "; the join only observes" : "");
        };
    }

    private String whyNone(Join join, JoinedLine line, Fields fields) {
        if (line.key().isEmpty()) {
            return join.reasonFor(fields::get);
        }
        String key = IntStream.range(0, join.by().size())
                .mapToObj(
                        i -> join.theirs().get(i) + "=" + Json.write(line.key().get(i)))
                .collect(Collectors.joining(" "));
        return "no partner with " + key + " from " + textOf(join.earliestFor(line.millis())) + " to "
                + textOf(join.latestFor(line.millis())) + " has been read; a run would wait "
                + Durations.format(join.waitSpan()) + " for one";
    }

    private String fieldsOf(Join join, Fields fields) {
        return pipeline.needs().joinedFields().stream()
                .filter(field -> join.partnerFieldOf(field).isPresent())
                .map(field -> field + "=" + Json.write(pipeline.shown(fields, field)))
                .collect(Collectors.joining(" "));
    }

    private String textOf(long millis) {
        return TimeText.of(Instant.ofEpochMilli(millis), pipeline.zone());
    }
}
