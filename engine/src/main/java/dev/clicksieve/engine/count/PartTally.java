package dev.clicksieve.engine.count;

import dev.clicksieve.application.evaluation.Packed;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.sieve.Breakdown;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Tally;
import dev.clicksieve.engine.bytes.LongNumbers;
import dev.clicksieve.engine.operator.Operators;
import dev.clicksieve.engine.page.Fates;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.vector.TimeVector;
import dev.clicksieve.engine.vector.Vector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** What the lines of one part add to the ledger and the counts. It is given each page once its rows have their fates. */
public final class PartTally {
    private final Page page;
    private final Pipeline pipeline;
    private final TimeVector times;
    private final List<Counter> counters;
    private final List<String> rules;
    private final Operators operators;
    private final boolean countsObserved;
    private final long maxCells;

    /** The lines of each fate, from the lowest on. */
    private final long[] lines;

    private final int lowestFate;
    private final Map<String, Long> observed = new HashMap<>();

    /** The blocked lines of each pair of a minute and a fate. */
    private final LongNumbers ruleMinutes = new LongNumbers();

    private long[] blocked = new long[16];

    public PartTally(Plan plan, Page page, Operators operators, long maxCells) {
        this.page = page;
        this.pipeline = plan.pipeline();
        this.times = (TimeVector) operators.of(plan.time());
        this.counters = plan.counts().stream()
                .map(count -> new Counter(count, plan, page, operators))
                .toList();
        this.rules = Fates.rulesOf(pipeline);
        this.operators = operators;
        this.countsObserved = pipeline.counts().stream().anyMatch(count -> count.takes(Outcome.OBSERVED));
        this.maxCells = maxCells;
        this.lowestFate = Fates.skippedBy(pipeline.only().size());
        this.lines = new long[rules.size() - lowestFate];
    }

    /** Takes the first so many rows of the page, among which these were counted and these blocked. */
    public void add(int rows, Selection counted, Selection stopped) {
        if (counted.size < rows) {
            for (int row = 0; row < rows; row++) {
                lines[page.fates[row] - lowestFate]++;
            }
        } else {
            lines[Fates.PASSED - lowestFate] += rows;
        }
        addMinutes(stopped);
        for (Counter counter : counters) {
            counter.add(counted, Outcome.COUNTED);
            counter.add(stopped, Outcome.BLOCKED);
        }
    }

    /** Takes the rows that a rule would have blocked. The counts see them for a moment as if it had. */
    public void addObserved(String rule, Selection rows) {
        observed.merge(rule, (long) rows.size, Long::sum);
        if (countsObserved && rows.size > 0) {
            Selection judged = rows.withFate(Fates.PASSED, rules.size() - 1);
            int[] fates = Arrays.copyOf(page.fates, page.size());
            int fate = rules.indexOf(rule);
            List<Vector> ofTheRule = operators.ofTheRule();
            judged.forEach(row -> page.fates[row] = fate);
            ofTheRule.forEach(Vector::forget);
            counters.forEach(counter -> counter.add(judged, Outcome.OBSERVED));
            System.arraycopy(fates, 0, page.fates, 0, fates.length);
            ofTheRule.forEach(Vector::forget);
        }
    }

    /** Once this is false, the batch is too large, and the tally must not be committed. */
    public boolean hasRoom() {
        long size = 0;
        for (Counter counter : counters) {
            size += counter.cells.commitSize();
        }
        return size <= maxCells;
    }

    public Packed finish() {
        boolean hadRoom = hasRoom();
        counters.forEach(counter -> counter.cells.finish());
        Breakdown breakdown = breakdown();
        return new Packed(
                new Tally(ledger(breakdown), breakdown, Map.of()),
                counters.stream().<Packed.Cells>map(counter -> counter.cells).toList(),
                hadRoom && hasRoom());
    }

    private void addMinutes(Selection stopped) {
        for (int nth = 0; nth < stopped.size; nth++) {
            int row = stopped.rows[nth];
            int number = ruleMinutes.numberOf(Breakdown.minuteOf(times.millis[row]) * rules.size() + page.fates[row]);
            blocked = number < blocked.length ? blocked : Arrays.copyOf(blocked, 2 * number);
            blocked[number]++;
        }
    }

    private Breakdown breakdown() {
        Map<String, Long> skipped = new HashMap<>();
        for (int i = 0; i < pipeline.only().size(); i++) {
            skipped.merge(pipeline.only().get(i).field(), linesWith(Fates.skippedBy(i)), Long::sum);
        }
        skipped.values().removeIf(count -> count == 0);
        Map<Breakdown.RuleMinute, Long> byMinute = new HashMap<>();
        for (int number = 0; number < ruleMinutes.size(); number++) {
            long pair = ruleMinutes.value(number);
            byMinute.put(
                    new Breakdown.RuleMinute(
                            rules.get(Math.floorMod(pair, rules.size())), Math.floorDiv(pair, rules.size())),
                    blocked[number]);
        }
        return new Breakdown(skipped, byMinute);
    }

    private Ledger ledger(Breakdown breakdown) {
        return new Ledger(
                LongStream.of(lines).sum() - linesWith(Fates.NO_RECORD),
                linesWith(Fates.PASSED),
                breakdown.skipped().values().stream().mapToLong(Long::longValue).sum(),
                IntStream.range(Fates.blockedBy(0), rules.size())
                        .boxed()
                        .collect(Collectors.toMap(rules::get, this::linesWith)),
                Stream.of(Reason.values())
                        .collect(Collectors.toMap(Reason::label, reason -> linesWith(Fates.rejectedFor(reason)))),
                observed,
                Map.of(),
                counters.stream()
                        .map(Counter::unsummed)
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)),
                linesWith(Fates.WAITING));
    }

    private long linesWith(int fate) {
        return lines[fate - lowestFate];
    }
}
