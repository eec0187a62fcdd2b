package dev.clicksieve.application.query;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.books.Ban;
import dev.clicksieve.application.books.Damage;
import dev.clicksieve.application.books.HashNames;
import dev.clicksieve.application.books.Head;
import dev.clicksieve.application.books.Inventory;
import dev.clicksieve.application.books.StoredDefinitions;
import dev.clicksieve.application.books.StoredLedger;
import dev.clicksieve.application.books.StoredLimits;
import dev.clicksieve.application.books.Values;
import dev.clicksieve.application.books.Warnings;
import dev.clicksieve.application.cycle.Heartbeat;
import dev.clicksieve.application.cycle.Ownership;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.reference.LoadStatus;
import dev.clicksieve.application.reference.StoredList;
import dev.clicksieve.application.reference.StoredTable;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What a pipeline has in its store. Works during a run, from any process, and before the first. */
public final class Results implements AutoCloseable {
    /** A reading that takes less than this is repeated if a commit fell into it, so that its rows are of one moment. */
    private static final Duration QUICK = Duration.ofMillis(100);

    private final Job job;
    private final Pipeline pipeline;
    private final Store store;

    public Results(Job job) {
        this.job = job;
        this.pipeline = job.pipeline();
        this.store = job.store().open();
    }

    public List<Row> rows(String countName) {
        return rows(countName, Selection.ALL);
    }

    public List<Row> rows(String countName, Selection selection) {
        List<Row> rows = new ArrayList<>();
        visitRows(countName, selection, rows::add);
        return rows;
    }

    /** Visits rows until the visitor returns false. It takes bounded memory, however many keys the count has. */
    public void visitRows(String countName, Selection selection, Predicate<Row> visitor) {
        CountReader reader = readerOf(countName);
        long start = System.nanoTime();
        BooleanSupplier isQuick = () -> System.nanoTime() - start < QUICK.toNanos();
        List<Row> heldBack = new ArrayList<>();

        Optional<Head> before;
        do {
            heldBack.clear();
            before = Head.read(store);
            reader.visit(selection, row -> {
                heldBack.add(row);
                if (isQuick.getAsBoolean()) {
                    return true;
                }

                boolean wantsMore = heldBack.stream().allMatch(visitor);
                heldBack.clear();
                return wantsMore;
            });
        } while (isQuick.getAsBoolean() && !Head.read(store).equals(before));
        var unused = heldBack.stream().allMatch(visitor);
    }

    /** The top rows of a count, over its latest windows if it has any. */
    public Summary summary(String countName, int windows, int top) {
        return readerOf(countName).summary(windows, top, job.clock().instant());
    }

    public Status status() {
        Optional<Instant> lastCommit = Head.read(store)
                .map(Head::outputMillis)
                .filter(millis -> millis > 0)
                .map(Instant::ofEpochMilli);
        Optional<Heartbeat> heartbeat = Heartbeat.read(store);
        Instant now = job.clock().instant();
        Map<String, LoadStatus> references = new LinkedHashMap<>();
        heartbeat.ifPresent(
                run -> run.references().forEach(loadStatus -> references.put(loadStatus.key(), loadStatus)));
        references
                .keySet()
                .retainAll(Stream.concat(
                                pipeline.blacklists().stream().map(Blacklist::referenceKey),
                                pipeline.tables().stream().map(Table::referenceKey))
                        .toList());
        storedStatuses(now).forEach(loadStatus -> references.put(loadStatus.key(), loadStatus));
        List<String> notices = Stream.of(
                        store.notices(),
                        Inventory.damage(pipeline, store, Inventory.alwaysRead(pipeline))
                                .map(Damage::withAdvice)
                                .stream()
                                .toList(),
                        differences(heartbeat, now),
                        heartbeat.map(Heartbeat::notices).orElse(List.of()),
                        Warnings.read(store, now))
                .flatMap(List::stream)
                .distinct()
                .toList();
        return new Status(
                now, StoredLedger.read(store), lastCommit, heartbeat, List.copyOf(references.values()), notices);
    }

    /** The latest rejected lines, oldest first. */
    public List<Reject> rejects() {
        Head.requireKnownFormat(store);
        return StoredLedger.rejects(store);
    }

    /** The bans of a limit that are remembered, those that end last first. */
    public List<Ban> bans(Limit limit) {
        Head.requireKnownFormat(store);
        return StoredLimits.bans(limit, store);
    }

    /** The same in no order, without holding them in memory. */
    public void forEachBan(Limit limit, Consumer<Ban> visitor) {
        Head.requireKnownFormat(store);
        StoredLimits.forEachBan(limit, store, visitor);
    }

    /** Refuses a store, and an output, that a run would refuse. Changes nothing. */
    public void verify() {
        store.verify();
        Head.requireKnownFormat(store);
        StoredDefinitions.check(pipeline, store);
        if (!job.options().skipsGaps()) {
            Inventory.requireUndamaged(pipeline, store);
        }
        Output.Commit last =
                Head.read(store).map(Head::output).orElseGet(() -> new Output.Commit(Values.randomId(), 0, "none"));
        job.output().ifPresent(output -> output.verify(last));
    }

    /** Refuses a source that a run would refuse, because the stored counts came from another. */
    public void verify(Supplier<SourceIdentity> source) {
        if (!job.options().acceptsNewSource() && Head.read(store).isPresent()) {
            StoredDefinitions.checkSource(pipeline, source.get(), store);
        }
    }

    /** Names the rules that a running job has in another version than this pipeline, in a sentence, if there are any. */
    public List<String> differencesFromRunningJob() {
        return differences(Heartbeat.read(store), job.clock().instant());
    }

    /** Whether a run is alive. It may watch the run's heartbeat for up to five seconds to find out. */
    public boolean isRunning() {
        return Ownership.isRunning(job, store);
    }

    /** Deletes the counts, ledger, limits and position. Lists and tables that are kept in the store stay. */
    public void reset() {
        Head.requireKnownFormat(store);
        Changes changes = Changes.unguarded().evenIfFull();
        store.hashes().stream().filter(HashNames::isResult).forEach(changes::drop);
        if (!changes.isEmpty()) {
            store.apply(changes);
        }
    }

    @Override
    public void close() {
        store.close();
    }

    /** Says how the job that is running differs from this one, if it does. */
    private List<String> differences(Optional<Heartbeat> heartbeat, Instant now) {
        return heartbeat
                .filter(run -> !run.hasStopped() && run.at().isAfter(now.minus(Ownership.SILENCE)))
                .map(run -> run.identity().differencesFrom(pipeline))
                .filter(parts -> !parts.isEmpty())
                .map(parts -> List.of("the running job was started with another version of " + String.join(", ", parts)
                        + "; restart it to apply the pipeline file as it is now"))
                .orElse(List.of());
    }

    private CountReader readerOf(String name) {
        Count count = pipeline.count(name)
                .orElseThrow(
                        () -> new IllegalArgumentException("pipeline " + pipeline.name() + " has no count " + name));
        Head.requireKnownFormat(store);
        StoredDefinitions.check(pipeline, count, store);
        return new CountReader(pipeline, count, store);
    }

    private Stream<LoadStatus> storedStatuses(Instant now) {
        return Stream.concat(
                pipeline.blacklists().stream()
                        .filter(list -> list.origin() instanceof Origin.Stored)
                        .flatMap(list -> new StoredList(list, store).loadStatus(now).stream()),
                pipeline.tables().stream()
                        .filter(table -> table.origin() instanceof Origin.Stored)
                        .flatMap(table -> new StoredTable(table, Set.of(), store).loadStatus().stream()));
    }
}
