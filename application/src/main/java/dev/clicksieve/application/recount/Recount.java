package dev.clicksieve.application.recount;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.evaluation.Batch;
import dev.clicksieve.application.evaluation.BatchExecutor;
import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.StoreFull;
import dev.clicksieve.application.query.RecountRecord;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.refresh.CurrentReferences;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.table.DatedVersion;
import dev.clicksieve.domain.table.Table;
import io.vavr.control.Try;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The use case of a recount. It runs the lines that have been read through today's rules into a hidden state, compares
 * the rows, and swaps the chosen windows in. Call {@link #verify}, {@link #count} and then, unless it is a dry run,
 * {@link #replace}. Until that has returned, nothing that readers see has changed.
 */
public final class Recount implements AutoCloseable {

    /** A running job goes on after this long, even if the rows are still being compared. */
    private static final Duration PAUSE_TO_COMPARE = Duration.ofMillis(500);

    private final Job job;
    private final RecountScope scope;
    private final Options options;
    private final RecountStore state;
    private final Preconditions preconditions;
    private final RecountState hidden;
    private final ReplaySource source;
    private final Rendezvous rendezvous;
    private Map<String, String> lists = Map.of();
    private Map<String, String> tables = Map.of();
    private List<DatedVersion> datedVersions = List.of();

    private volatile @Nullable HiddenRun<?> run;
    private volatile @Nullable RuntimeException failure;

    /**
     * What a recount may do.
     *
     * @param acceptedTables the tables that may have changed since the lines were counted
     * @param reorders whether the logs are merged as if every line had been there from the start
     */
    public record Options(Set<String> acceptedTables, boolean isDryRun, boolean reorders) {}

    /** How batches are run. */
    public record Engine<H>(
            Broadcaster<H> broadcaster, IntSupplier parallelism, Function<Batch<H>, BatchExecutor> executors) {}

    /**
     * What the recount has found. The caller closes the rows.
     *
     * @param cautions sentences that the user should read before the rows are replaced
     * @param isOfOneMoment is false if a running job committed lines while the rows were being compared
     */
    public record Result(
            Restatement rows, Ledger ledgerBefore, Ledger ledgerAfter, List<String> cautions, boolean isOfOneMoment) {}

    /**
     * Becomes the pipeline's one recount.
     *
     * @param job its output, if it has one, is given the recounted lines, so it must not be that of the runs
     */
    public Recount(Job job, RecountScope scope, Options options, Replay replay) {
        this.job = job;
        this.scope = scope;
        this.options = options;
        this.state = RecountStore.open(job);
        this.preconditions = new Preconditions(job, scope, state);
        try {
            preconditions.requireSameTimes(replay);
            preconditions.requireRecordedBlocks();
            hidden = state.beginRecount(scope);
        } catch (RuntimeException e) {
            state.close();
            throw e;
        }
        source = new ReplaySource(replay, hidden);
        rendezvous = new Rendezvous(
                hidden, this::isJobRunning, () -> requireNonNull(run).catchUp(this::requireNoFailure));
    }

    /** Reads all the lines, and compares the rows. */
    public <H> Result count(Engine<H> engine) {
        CurrentReferences<H> references =
                CurrentReferences.of(job, state, engine.broadcaster()).frozen();
        if (options.reorders()) {
            hidden.reorder();
        }
        source.skipFor(scope, state.history());
        lists = references.versionsOf("list");
        tables = references.versionsOf("table");
        datedVersions = references.datedVersions();
        HiddenRun<H> started = new HiddenRun<>(hiddenJob(), scope, source, hidden, references, engine);
        run = started;
        List<Table> changed = preconditions.requireSameTables(tables, datedVersions, options.acceptedTables());
        return atTheRunsPosition(target -> {
            Cautions on = new Cautions(scope);
            List<String> cautions = Stream.of(
                            on.onChanged(changed),
                            on.onKeptBlocks(hidden.limitsWithKeptBlocks()),
                            on.onTotals(preconditions.replacesLimits() ? hidden.changedTotals() : List.of()))
                    .flatMap(sentences -> sentences)
                    .toList();
            Restatement rows = hidden.compare(() -> {
                requireNoFailure();
                rendezvous.resumeAfter(PAUSE_TO_COMPARE);
            });
            // This fails if the hidden state was cleared away while it was being compared.
            hidden.writeHeartbeat();
            return Optional.of(new Result(
                    rows,
                    target.ledger(),
                    started.ledger(),
                    cautions,
                    state.ledger().read() == target.ledger().read()));
        });
    }

    /** Refuses a recount that lacks lines, or that could not be swapped in. It reads no line. */
    public void verify() {
        if (!options.isDryRun()) {
            preconditions.requireSwappable(limit -> Set.of());
        }
        NeededLines lines = new NeededLines(scope, state.history());
        source.forgetGoal();
        refuse(lines.error(source));
        lines.warning(source).ifPresent(job.notices()::tell);
    }

    /** Reads the lines that have arrived since {@link #count}, and swaps the chosen windows in. */
    public void replace(Restatement rows) {
        ZoneId zone = job.pipeline().zone();
        RecountRecord record = new RecountRecord(
                job.clock().instant(),
                scope.range().startIn(zone).orElse(""),
                scope.range().endIn(zone).orElse(""),
                flags(),
                rows.changedRows(),
                lists,
                tables,
                rows.totals().stream().map(RecountRecord.Totals::of).toList());
        try (RecountStore recounted = RecountStore.open(hiddenJob())) {
            var unused = atTheRunsPosition(target -> {
                // A running job may have opened further windows of the limits, or been restarted, since the start.
                preconditions.requireSwappable(recounted.history()::windowsOf);
                return Optional.of(record).filter(kept -> hidden.swap(target, preconditions.replacesLimits(), kept));
            });
        }
    }

    /**
     * Tells the store that the recount is alive, and returns the progress once lines are being read. Call it twice a
     * second, from any thread.
     */
    public Optional<Heartbeat> heartbeat() {
        try {
            hidden.writeHeartbeat();
        } catch (StoreFull | Refusal e) {
            // A running job may be waiting for the room that the hidden state takes.
            failure = e;
            Try.run(hidden::close);
        } catch (Outage ignored) {
            // The next batch meets the same failure, and reports it.
        }
        return Optional.ofNullable(failure == null ? run : null).map(HiddenRun::heartbeat);
    }

    /** The ledger of the lines that have been recounted so far. */
    public Ledger ledger() {
        return Optional.ofNullable(run).map(HiddenRun::ledger).orElse(Ledger.EMPTY);
    }

    /** Ends the recount after the batch in flight, with nothing replaced. Any thread may call it. */
    public void stop() {
        failure = new Refusal("the recount was stopped, and nothing was replaced");
    }

    /** Releases the lists and tables. An engine that holds them must not be shut down before this. */
    public void endRun() {
        HiddenRun<?> ending = run;
        run = null;
        Optional.ofNullable(ending).ifPresent(HiddenRun::close);
    }

    @Override
    public void close() {
        try (state;
                hidden) {
            endRun();
        }
    }

    /** Takes a step once the recount has all the lines that the runs have read, and has proved that it lacks none. */
    private <T> T atTheRunsPosition(Function<RecountState.Target, Optional<T>> step) {
        return rendezvous.take(target -> {
            Optional<String> error = new NeededLines(scope, state.history()).errorAfterReading(source, ledger());
            if (!hidden.isLatest(target)) {
                return Optional.empty();
            }
            refuse(error);
            preconditions.requireSameTables(tables, datedVersions, options.acceptedTables());
            return step.apply(target);
        });
    }

    private List<String> flags() {
        List<String> ofBudgets = switch (scope.refill()) {
            case AS_BEFORE -> List.of();
            case NEVER -> List.of("--no-refill");
            case ALWAYS -> List.of("--refill");
        };
        return Stream.concat(ofBudgets.stream(), Stream.of("--reorder").filter(unused -> options.reorders()))
                .toList();
    }

    private boolean isJobRunning() {
        return state.heartbeats().last().stream()
                .anyMatch(live -> live.isAliveAt(job.clock().instant()));
    }

    private Job hiddenJob() {
        return HiddenRun.jobOf(job, scope, hidden.hiddenStore());
    }

    private void requireNoFailure() {
        RuntimeException cause = failure;
        if (cause != null) {
            throw cause;
        }
    }

    private static void refuse(Optional<String> error) {
        if (error.isPresent()) {
            throw new Refusal(error.get());
        }
    }
}
