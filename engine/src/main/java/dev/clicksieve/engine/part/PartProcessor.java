package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.BatchResult;
import dev.clicksieve.application.evaluation.BatchTask;
import dev.clicksieve.application.evaluation.Packed;
import dev.clicksieve.application.evaluation.SliceReport;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.engine.keyed.LimitDecisions;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.vector.Vector;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The work that an executor does on each part of one batch. It writes nothing that counts until the driver commits, so
 * it may be run any number of times. Limits and joins need the whole batch in order, so a pipeline that has any takes each part in
 * two halves.
 */
public record PartProcessor(BatchTask task) implements Serializable {
    /** Takes a part of a pipeline that has no limits or joins through the plan, and stages its output. */
    public BatchResult result(int number, PartLines part, Map<String, Reference> references) {
        try (PartReader reader = new PartReader(part, rulesOf(references), task.dueExpectations()::contains)) {
            return read(number, part, reader, Verdicts.NONE, reader::evidence);
        }
    }

    /** The first half, up to the keyed stage. */
    public ScreenedPart screen(int number, PartLines part, Map<String, Reference> references, Sharding sharding) {
        try (PartReader reader = new PartReader(part, rulesOf(references), task.dueExpectations()::contains)) {
            FirstHalf half = new FirstHalf(reader, task, sharding, number);
            return half.finish(reader.read(half));
        }
    }

    /** The second half. It reads the part again, unless the first half has kept all that it needs. */
    public BatchResult result(
            int number,
            PartLines part,
            Map<String, Reference> references,
            ScreenedPart screened,
            LimitDecisions decisions) {
        decisions.requireRowsOf(screened.summary().part().digest());
        ScreenedPart.ForSecondHalf notes = screened.notes();
        Verdicts verdicts = Verdicts.of(decisions, notes.orders());
        if (screened.kept().isPresent() && !decisions.hasTooLate()) {
            return resultOf(
                    number,
                    part,
                    screened.kept().get().conclude(verdicts, task.maxCells()),
                    new BatchResult.OfPart(
                            verdicts.shorten(notes.reports()), List.of(), List.of(), "", notes.evidence()));
        }
        try (PartReader reader = new PartReader(part, rulesOf(references), id -> false)) {
            BatchResult result = read(number, part, reader, verdicts, notes::evidence);
            if (result.tally().isComplete()) {
                decisions.requireRowsOf(reader.digest());
            }
            return result;
        }
    }

    /** Merges the results of all parts of the batch, in their order. */
    BatchResult merged(Stream<BatchResult> ofParts) {
        return ofParts.reduce((some, others) -> some.merge(others, task.maxCells()))
                .orElseThrow();
    }

    /**
     * Reads a part and drops the result, so that the references can record which keys it asks for. A list or table that
     * is not among them counts as empty.
     */
    public void probe(PartLines part, Map<String, Reference> references) {
        try (PartReader reader =
                new PartReader(part, rulesOf(references).withEmptyDefaults(), task.dueExpectations()::contains)) {
            Pipeline pipeline = reader.plan.pipeline();
            List<Vector> tables = pipeline.tables().stream()
                    .map(table -> reader.operators.of(reader.plan.fields().rowIn(table)))
                    .toList();
            boolean needsAll = pipeline.countsBlockedLines()
                    || task.showsLines()
                    || !pipeline.joins().isEmpty();
            var unused = reader.read(new PartReader.Listener() {
                @Override
                public void screened(Screened rows, int firstRow) {
                    tables.forEach(table -> table.load(needsAll ? rows.timed() : rows.passed()));
                }

                @Override
                public void parsed(Selection rows, int firstRow) {
                    if (task.rounds() != null) {
                        reader.screening.times.load(rows);
                    }
                }
            });
        }
    }

    private BatchResult read(
            int number,
            PartLines part,
            PartReader reader,
            Verdicts verdicts,
            Supplier<Map<String, Evidence>> evidence) {
        try (PartOutput output = new PartOutput(task, number)) {
            WholeWay way = new WholeWay(reader, verdicts, task.maxCells(), output);
            List<SliceReport> reports = verdicts.shorten(reader.read(way));
            return resultOf(
                    number,
                    part,
                    way.finish(),
                    new BatchResult.OfPart(reports, List.of(), output.printed, output.finish(), evidence.get()));
        }
    }

    private static BatchResult resultOf(int number, PartLines part, Packed tally, BatchResult.OfPart rest) {
        return part.areReleased() ? BatchResult.ofReleased(number, tally, rest) : BatchResult.of(number, tally, rest);
    }

    private Rules rulesOf(Map<String, Reference> references) {
        return new Rules(task.pipeline(), references, task.planned());
    }
}
