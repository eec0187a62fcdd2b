package dev.clicksieve.application.explain;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.query.ResultStore;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.format.Format;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.text.SafeText;
import io.vavr.control.Try;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What would become of one line.
 *
 * @param steps each step's verdict in plain words, down to the one that stops the line, and then any notes on why a
 *     running job may judge the line otherwise
 */
public record Explanation(List<Step> steps) {
    static final String RESULT = "result";

    private static final Pattern INVISIBLE = Pattern.compile("[\\s\\p{Cc}]");

    /** The verdict of one step. */
    public record Step(String stage, String verdict) {}

    /**
     * Explains some text that a person has pasted. The text of a rejected line may be cut short, may have lost bytes that are no
     * text, and may fit another file's header. So if it is that of a recent reject, the job's own verdict comes first, unless the
     * pipeline has changed since the latest run.
     *
     * @param reader may throw a {@link Refusal}
     */
    public static Explanation ofPasted(Job job, String text, Supplier<PastedLine> reader) {
        Optional<Reject> reject = rejectWith(text, job);
        if (reject.isEmpty()) {
            return of(job, reader.get());
        }
        String verdict =
                ExplanationSteps.verdictOn(reject.get().reason(), reject.get().detail());
        List<Step> today = Try.of(() -> of(job, reader.get()).steps)
                .recover(Refusal.class, refusal -> List.of())
                .get();
        Optional<String> result = today.stream()
                .filter(step -> step.stage.equals(RESULT))
                .map(Step::verdict)
                .findFirst();
        if (result.equals(Optional.of(verdict))) {
            return new Explanation(today);
        }
        List<Step> steps = new ArrayList<>(List.of(new Step("read", reject.get().where()), new Step(RESULT, verdict)));
        result.ifPresent(other -> steps.add(new Step(
                "note",
                "that is what the job made of the line itself; as new text, and by today's rules, it would be "
                        + other)));
        return new Explanation(steps);
    }

    /** Judges the line as if it came next, by the lists, tables and limits as they are now. It writes nothing. */
    public static Explanation of(Job job, PastedLine pasted) {
        Layout layout = pasted.layout();
        try (ResultStore state = ResultStore.open(job);
                Explainer explainer = new Explainer(job, state, state)) {
            Slice slice = CarriedSlice.ofFile(
                    "line", "", layout.firstRecord(), layout, pasted.line().getBytes(layout.encoding()), false);
            List<Step> steps = new ArrayList<>();
            explainer.explain(List.of(slice), 1).values().forEach(explanation -> steps.addAll(explanation.steps()));
            if (steps.isEmpty()) {
                steps.add(new Step("parse", "not a record: blank, a header, or a row of empty cells"));
            }
            pasted.notes().forEach(note -> steps.add(new Step("note", note)));
            notes(job, state).forEach(note -> steps.add(new Step("note", note)));
            return new Explanation(List.copyOf(steps));
        }
    }

    /** Explains a sample's first records as a first run would judge them, by places such as {@code clicks.csv:2}. */
    public static Map<String, Explanation> ofFirstRecords(Job job, Source sample, int most) {
        try (ResultStore state = ResultStore.open(job);
                ResultStore empty = ResultStore.open(job.withStore(new MemoryStore()));
                Explainer explainer = new Explainer(job, state, empty)) {
            sample.resume(Map.of());
            Source.Plan plan;
            do {
                plan = sample.plan(new Source.Budget(Format.HEAD_BYTES, Format.HEAD_BYTES));
            } while (plan.slices().isEmpty() && !plan.ended());
            return explainer.explain(plan.slices(), most);
        }
    }

    /** A terminal spells control characters out, and a browser's field may change or drop them. */
    private static Optional<Reject> rejectWith(String text, Job job) {
        UnaryOperator<String> visible = line -> INVISIBLE.matcher(line).replaceAll("");
        try (ResultStore state = ResultStore.open(job)) {
            boolean hasChanged = state.heartbeats()
                    .last()
                    .filter(run ->
                            !run.identity().differencesFrom(job.pipeline()).isEmpty())
                    .isPresent();
            if (hasChanged) {
                return Optional.empty();
            }
            String pasted = visible.apply(text);
            return state.ledger().rejects().stream()
                    .filter(reject -> Stream.of(reject.line(), SafeText.printable(reject.line()))
                            .map(visible)
                            .anyMatch(pasted::equals))
                    .reduce((earlier, later) -> later);
        } catch (Outage e) {
            return Optional.empty();
        }
    }

    /** A pipeline whose lists and limits are not in the store can be explained while the store is away. */
    private static List<String> notes(Job job, ResultStore state) {
        try (Results results = new Results(job)) {
            List<String> notes = new ArrayList<>(results.differencesFromRunningJob());
            Try.run(state.checks()::verifyDefinitions)
                    .onFailure(
                            Refusal.class,
                            refusal -> notes.add("a run of this file would be refused: " + refusal.getMessage()));
            return notes;
        } catch (Outage e) {
            return List.of(e.getMessage() + ", so the pipeline file was not compared with a running job");
        }
    }
}
