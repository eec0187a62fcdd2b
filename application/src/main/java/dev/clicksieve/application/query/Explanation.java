package dev.clicksieve.application.query;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.cycle.LimitEvaluator;
import dev.clicksieve.application.evaluation.BulkLookups;
import dev.clicksieve.application.evaluation.PlainLineSplitter;
import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.reference.CurrentReferences;
import dev.clicksieve.application.state.StateStore;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.LimitedClick;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.LogLine;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.domain.sieve.Sieve;
import io.vavr.control.Try;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What would become of one line if it came next.
 *
 * @param steps each step's verdict in plain words, down to the one that stops the line, and then any notes on why a
 *     running job may judge the line otherwise
 */
public record Explanation(List<Step> steps) {
    /** The verdict of one step. */
    public record Step(String stage, String verdict) {}

    /** Judges the line by the lists, tables and limits as they are now. It writes nothing. */
    public static Explanation of(Job job, Layout layout, String line) {
        Instant now = job.clock().instant();
        try (StateStore state = StateStore.open(job);
                CurrentReferences<Reference> references = CurrentReferences.searching(job, state);
                BulkLookups lookups = new BulkLookups(new Rules(job.pipeline(), references.refresh(), now))) {
            List<LogLine> lines = new ArrayList<>();
            PlainLineSplitter.split(
                    new CarriedSlice("line", "", layout.firstRecord(), layout, line.getBytes(layout.encoding())),
                    now,
                    lines::add);
            Sieve sieve = new Sieve(lookups.rules(), layout);

            Stream<Step> verdicts = lookups
                    .map(
                            lines,
                            next -> sieve.judge(next, click -> decide(job.pipeline(), click, state))
                                    .map(judgement ->
                                            new ExplanationSteps(lookups.rules(), judgement, state::isExpired).all()))
                    .stream()
                    .flatMap(Optional::stream)
                    .findFirst()
                    .orElse(List.of(new Step("parse", "not a record: blank, a header, or a row of empty cells")))
                    .stream();
            return new Explanation(Stream.concat(
                            verdicts, notes(job, state).stream().map(note -> new Step("note", note)))
                    .toList());
        }
    }

    private static Decision decide(Pipeline pipeline, LimitedClick click, StateStore state) {
        if (pipeline.limits().isEmpty()) {
            return Decision.PASSED;
        }
        LimitEvaluator limits = new LimitEvaluator(pipeline.limits());
        limits.add(List.of(click));
        limits.load(state.limitStates());
        return limits.decide(click);
    }

    /** A pipeline whose lists and limits are not in the store can be explained while the store is away. */
    private static List<String> notes(Job job, StateStore state) {
        try (Results results = new Results(job)) {
            List<String> notes = new ArrayList<>(results.differencesFromRunningJob());
            Try.run(state::verifyDefinitions)
                    .onFailure(
                            Refusal.class,
                            refusal -> notes.add("a run of this file would be refused: " + refusal.getMessage()));
            return notes;
        } catch (Outage e) {
            return List.of(e.getMessage() + ", so the pipeline file was not compared with a running job");
        }
    }
}
