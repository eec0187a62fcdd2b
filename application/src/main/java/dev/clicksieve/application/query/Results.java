package dev.clicksieve.application.query;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.heartbeat.Ownership;
import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** What a pipeline has in its store. It can be read during a run, from any process, and before the first run. */
@Api
public final class Results implements AutoCloseable {
    private final Job job;
    private final Pipeline pipeline;
    private final ResultStore state;
    private final Runnable pace;
    private final StatusReader statusReader;

    public Results(Job job) {
        this(job, () -> {});
    }

    /** @param pace is called very often while a count is read; it may wait, or throw to end the reading */
    public Results(Job job, Runnable pace) {
        this.pace = pace;
        this.job = job;
        this.pipeline = job.pipeline();
        this.state = ResultStore.open(job);
        this.statusReader = new StatusReader(job, state);
    }

    /** The counts and limits as the store has them. All readings go by these, whatever the pipeline says now. */
    public StoredRules storedRules() {
        return state.rules();
    }

    public List<Row> rows(String countName) {
        return rows(countName, Selection.ALL);
    }

    public List<Row> rows(String countName, Selection selection) {
        return rows(countName, selection, Integer.MAX_VALUE);
    }

    /** Stops reading once it has {@code enough} rows. */
    public List<Row> rows(String countName, Selection selection, int enough) {
        List<Row> rows = new ArrayList<>();
        visitRows(countName, selection, row -> rows.add(row) && rows.size() < enough);
        return rows;
    }

    /** Visits rows until the visitor returns false. It takes bounded memory, however many keys the count has. */
    public void visitRows(String countName, Selection selection, Predicate<Row> visitor) {
        readerOf(countName).visit(selection, visitor);
    }

    /**
     * The top rows of all the chosen windows together, with their total and their trend.
     *
     * @param series how many of the top rows get a trend of their own
     */
    public Summary summary(String countName, Selection selection, int series) {
        return summary(countName, selection, series, 0);
    }

    /** The same for a later page of the rows, which leaves out so many of the best. */
    public Summary summary(String countName, Selection selection, int series, int skipped) {
        return readerOf(countName)
                .summary(selection, series, skipped, job.clock().instant());
    }

    /** The rows that differ most between the chosen windows and as many before them. The range needs both ends. */
    public List<RowChange> changes(String countName, Selection selection) {
        return readerOf(countName).changes(selection);
    }

    /** Lists, reads and makes the statements of a count. They outlast the count, so it need not exist any more. */
    public Statements statements(String countName) {
        StoredRules rules = state.rules();
        CountAsStored stored = rules.count(countName)
                .orElseGet(() -> new CountAsStored(Count.of(countName), pipeline.zone(), List.of()));
        StatementStore store =
                state.statementsOf(countName, stored.count().named(rules.nameOfCount(countName)), stored.zone(), pace);
        return new Statements(job, stored, store, this::status, end -> Map.of());
    }

    public BlockedLines blockedLines(TimeSpan range) {
        return BlockedLines.of(range, pipeline.zone(), job.clock().instant(), state.ledger());
    }

    /** The starts of the windows that a limit remembers. */
    public Set<Long> windowsOf(Limit limit) {
        return state.history().windowsOf(state.rules().limit(limit));
    }

    /** What each key has spent in one window of a budget, or nothing if the window has too many keys to list. */
    public Optional<List<BudgetUse>> usesOf(Limit budget, long window) {
        return state.limitStates().usesOf(state.rules().limit(budget), window);
    }

    /** The fullest keys of one window of a budget, however many keys it has. */
    public List<BudgetUse> fullestOf(Limit budget, long window) {
        return state.limitStates().fullestOf(state.rules().limit(budget), window);
    }

    /** Spans that hold the start of each window in a range that a limit has forgotten. */
    public TimeSpans forgottenIn(Limit limit, TimeSpan range) {
        return state.limitStates().forgottenIn(state.rules().limit(limit), range);
    }

    /** The latest click time, or the present if that is earlier or there has been no click. */
    public Instant latestClick() {
        long now = job.clock().instant().getEpochSecond();
        return Instant.ofEpochSecond(Math.min(now, state.history().endOfClicks().orElse(Long.MAX_VALUE) - 1));
    }

    public Status status() {
        return statusReader.read();
    }

    /** The latest rejected lines, oldest first. */
    public List<Reject> rejects() {
        return state.ledger().rejects();
    }

    /** The latest 100,000 starts of bans, warnings and spent budgets, oldest first. */
    public List<LimitEvent> events() {
        return state.ledger().eventsAfter("").latest();
    }

    /**
     * Follows the events. Each call of the supplier gives those that it has not given yet, also if the store has gone back
     * and repeated some. It may be called again after an {@code Outage}.
     */
    public Supplier<List<LimitEvent>> newEvents() {
        return new NewEvents(state.ledger());
    }

    /** The bans of a limit that are remembered. Those that end last come first. */
    public List<Ban> bans(Limit limit) {
        Set<Ban> bans = new TreeSet<>(Ban.LATEST_FIRST);
        forEachBan(limit, bans::add);
        return List.copyOf(bans);
    }

    /** Visits the bans of a limit in no order, without holding them in memory. */
    public void forEachBan(Limit limit, Consumer<Ban> visitor) {
        state.bans().forEach(state.rules().limit(limit), visitor);
    }

    /** Lifts the bans on some values, and returns those that had one. */
    public List<String> liftBans(Limit limit, List<String> values) {
        return state.bans().lift(state.rules().limit(limit), values);
    }

    /** Refuses a store, or an output, that a run would refuse. It changes nothing. */
    public void verify() {
        state.checks().verify();
    }

    /** Refuses a source that a run would refuse, because the stored counts came from another. */
    public void verify(Supplier<SourceIdentity> source) {
        state.checks().verifySource(source);
    }

    /** If a running job has another version of any rule than this pipeline has, returns a sentence that names them. */
    public List<String> differencesFromRunningJob() {
        return statusReader.differencesFrom(state.heartbeats().last());
    }

    /** One sentence for each group of limits that a single task must judge, however many executors there are. */
    public List<String> singleTaskWarnings() {
        return state.checks().sharding().singleTaskWarnings(job.pipeline().limits());
    }

    /** Whether a run is alive. It may watch the run's heartbeat for up to five seconds to find out. */
    public boolean isRunning() {
        return Ownership.isAlive(job, state.heartbeats()::last);
    }

    /** Whether a run is alive that adds to this count. */
    public boolean isRunningWith(String count) {
        return state.heartbeats()
                        .last()
                        .filter(run -> run.identity().mayHaveCount(state.rules().nameOfCount(count)))
                        .isPresent()
                && isRunning();
    }

    /** Deletes the counts, ledger, limits and position. Statements, and the lists and tables that are kept in the store, stay. */
    public void reset() {
        state.reset();
    }

    /** Deletes one count, also one that the pipeline no longer names. */
    public void reset(String count) {
        state.reset(state.rules().nameOfCount(count));
    }

    /** The names of the counts that are in the store. */
    public Set<String> storedCounts() {
        return state.history().storedCounts();
    }

    @Override
    public void close() {
        state.close();
    }

    private CountReader readerOf(String name) {
        StoredRules rules = state.rules();
        CountAsStored stored = rules.count(name)
                .orElseThrow(
                        () -> new IllegalArgumentException("pipeline " + pipeline.name() + " has no count " + name));
        return state.readerOf(stored.count().named(rules.nameOfCount(name)), stored.zone(), pace);
    }
}
