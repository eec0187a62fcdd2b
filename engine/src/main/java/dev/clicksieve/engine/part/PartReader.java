package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.SliceReport;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.expectation.Expectations;
import dev.clicksieve.domain.expectation.Verifier;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.engine.keyed.LimitDecisions;
import dev.clicksieve.engine.operator.Operators;
import dev.clicksieve.engine.page.Fates;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.read.Feed;
import dev.clicksieve.engine.vector.TextVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Reads the lines of one part a page at a time, and takes each page as far as the limits. */
final class PartReader implements Feed.Target, AutoCloseable {
    final Plan plan;
    final Rules rules;
    final Page page = new Page();
    final Operators operators;
    final Screening screening;

    final PartLines lines;
    private final List<Verifier> verifiers;
    private final SliceReporter reporter;
    private Listener listener = (rows, firstRow) -> {};
    private Set<String> fields = Set.of();
    private int rows;
    private long digest;

    /** What becomes of the pages. */
    @FunctionalInterface
    interface Listener {
        /** Takes a page, and the number of the page's first row in the part. */
        void screened(Screened rows, int firstRow);

        /** It comes first for each page, while only the format has rejected rows. */
        default void parsed(Selection rows, int firstRow) {}

        default void startSlice(Feed feed, int firstRow) {}

        default void endSlice() {}

        /** Once this is false, the batch is too large. */
        default boolean hasRoom() {
            return true;
        }

        /** Whether the fields that lines have of their own are wanted. */
        default boolean showsLines() {
            return false;
        }
    }

    /** @param isDue says, by its id, whether an expectation is to be tested */
    PartReader(PartLines lines, Rules ofAnyInput, Predicate<String> isDue) {
        this.lines = lines;
        this.plan = lines.planOf(ofAnyInput.pipeline());
        this.rules = new Rules(plan.pipeline(), ofAnyInput.references(), ofAnyInput.now());
        this.operators = new Operators(page, rules, Map.of());
        this.verifiers = Expectations.of(plan.pipeline()).stream()
                .filter(verifier -> !lines.areReleased() || verifier.scope() == Verifier.Scope.SCREENED)
                .filter(verifier -> isDue.test(verifier.expectation().id()))
                .toList();
        this.screening = new Screening(plan, page, operators, verifiers);
        this.reporter = new SliceReporter(page, screening.times);
    }

    /** Only the fields that the operators have been asked for by then are cut out. */
    List<SliceReport> read(Listener ofPages) {
        listener = ofPages;
        fields = listener.showsLines() ? plan.pipeline().needs().ownFields() : operators.parsedFields();
        List<SliceReport> reports = new ArrayList<>();
        for (Feed feed : lines.feeds()) {
            listener.startSlice(feed, rows);
            reports.add(reporter.take(feed.readInto(this)));
            listener.endSlice();
        }
        return reports;
    }

    int rows() {
        return rows;
    }

    /** Of the offsets of all rows, if the pipeline has limits or joins. */
    long digest() {
        return digest;
    }

    /** By the expectation's id. */
    Map<String, Evidence> evidence() {
        return verifiers.stream()
                .collect(Collectors.toMap(verifier -> verifier.expectation().id(), Verifier::evidence));
    }

    @Override
    public void takePage() {
        Selection parsed = page.everyRow().withFate(Fates.PASSED, Fates.PASSED);
        listener.parsed(parsed, rows);
        Screened screened = screening.run(parsed);
        listener.screened(screened, rows);
        reporter.add(screened.timed());
        for (int row = 0;
                row < page.size() && (!plan.limits().isEmpty() || !plan.joins().isEmpty());
                row++) {
            digest = LimitDecisions.digestOf(digest, page.offset(row));
        }
        rows += page.size();
    }

    @Override
    public Page page() {
        return page;
    }

    @Override
    public Set<String> fields() {
        return fields;
    }

    @Override
    public TextVector vectorOf(String field) {
        return operators.parsed(field);
    }

    @Override
    public boolean showsLines() {
        return listener.showsLines();
    }

    @Override
    public boolean hasRoom() {
        return listener.hasRoom();
    }

    @Override
    public void close() {
        operators.close();
    }
}
