package dev.clicksieve.application.query;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.books.RetentionClock;
import dev.clicksieve.application.books.StoredCount;
import dev.clicksieve.application.books.StoredDefinitions;
import dev.clicksieve.application.books.StoredLimits;
import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.reference.CurrentReferences;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.click.Key;
import dev.clicksieve.domain.count.Cells;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.limit.Referee;
import dev.clicksieve.domain.limit.Verdicts;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Sieve;
import dev.clicksieve.domain.sieve.Tally;
import io.vavr.control.Try;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What would become of one line if it came next.
 *
 * @param fates any lists that only observe, then the one fate; none if the line is not a record
 * @param raises what it would add, by count
 * @param notes why the job that is running may judge the line otherwise
 */
public record Explanation(List<Fate> fates, Map<String, Row> raises, List<String> notes) {
    /** For one line, searching a file is quicker than loading it, and needs no memory however large it is. */
    private static final Broadcaster<Reference> SEARCHING = new Broadcaster<>() {
        @Override
        public Reference keep(Reference content) {
            return content;
        }

        @Override
        public boolean searches() {
            return true;
        }
    };

    /** Runs the line through the real stages, against the lists, tables and limits as they are now. Writes nothing. */
    public static Explanation of(Job job, Layout layout, String line) {
        Pipeline pipeline = job.pipeline();
        try (Store store = job.store().open();
                CurrentReferences<Reference> references = new CurrentReferences<>(job, store, SEARCHING)) {
            Sieve sieve = new Sieve(pipeline, references.refresh(), job.clock().instant(), Long.MAX_VALUE);
            return of(sieve, job, store, layout, line);
        }
    }

    /** A pipeline whose lists and limits are not in the store can be explained while the store is away. */
    private static List<String> notes(Job job, Store store) {
        try (Results results = new Results(job)) {
            List<String> notes = new ArrayList<>(results.differencesFromRunningJob());
            Try.run(() -> StoredDefinitions.check(job.pipeline(), store))
                    .onFailure(
                            Refusal.class,
                            refusal -> notes.add("a run of this file would be refused: " + refusal.getMessage()));
            return notes;
        } catch (Outage e) {
            return List.of(e.getMessage() + ", so the pipeline file was not compared with a running job");
        }
    }

    private static Explanation of(Sieve sieve, Job job, Store store, Layout layout, String line) {
        Pipeline pipeline = sieve.pipeline();
        byte[] bytes = line.getBytes(layout.encoding());
        List<Slice> slices = List.of(new CarriedSlice("line", "", layout.firstRecord(), layout, bytes));
        Verdicts verdicts = Verdicts.NONE;
        if (!pipeline.limits().isEmpty()) {
            Referee referee = new Referee(pipeline.limits(), List.of(sieve.claims(slices)));
            referee.allowances().forEach(allowances -> StoredLimits.restore(allowances, store));
            verdicts = referee.rule().get(0);
        }
        List<Fate> fates = new ArrayList<>();
        Tally tally = sieve.tally(slices, verdicts, Optional.of(fates::add)).tally();
        Map<String, Row> raises = new LinkedHashMap<>();
        for (Count count : pipeline.counts()) {
            Map<Long, Cells> windows = new HashMap<>(tally.counts().getOrDefault(count.name(), Map.of()));
            windows.keySet()
                    .removeIf(start -> count.isWindowed()
                            && StoredCount.isExpired(
                                    count, pipeline.zone(), start, store, RetentionClock.timeOf(job, store)));
            windows.forEach((start, cells) -> raises.put(
                    count.name(),
                    new Row(
                            count.isWindowed()
                                    ? Optional.of(
                                            OffsetDateTime.ofInstant(Instant.ofEpochSecond(start), pipeline.zone()))
                                    : Optional.empty(),
                            CountReader.named(
                                    count, Key.split(cells.key(0), count.by().size())),
                            1,
                            count.hasSum() ? Optional.of(cells.sum(0)) : Optional.empty(),
                            Optional.empty())));
        }
        return new Explanation(fates, raises, notes(job, store));
    }

    /** Each stage's verdict in plain words, down to the one that stops the line. */
    public List<Step> steps(Pipeline pipeline) {
        return Stream.concat(verdicts(pipeline).stream(), notes.stream().map(note -> new Step("note", note)))
                .toList();
    }

    private List<Step> verdicts(Pipeline pipeline) {
        if (fates.isEmpty()) {
            return List.of(new Step("parse", "not a record: blank, a header, or a row of empty cells"));
        }
        Fate last = fates.get(fates.size() - 1);
        if (last instanceof Fate.Rejected rejected) {
            return List.of(new Step("result", "rejected as " + rejected.reason().label() + ": " + rejected.detail()));
        }
        return new ExplanationSteps(pipeline, this).all();
    }

    /** One stage's verdict. */
    public record Step(String stage, String verdict) {}
}
