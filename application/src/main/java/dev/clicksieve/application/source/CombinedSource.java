package dev.clicksieve.application.source;

import dev.clicksieve.application.port.Conflict;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Sequences;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.application.port.SourceStatus;
import dev.clicksieve.application.port.StoreFull;
import io.vavr.control.Try;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;

/** Several sources as one. They share each batch evenly, and a batch takes the plans of those that answer in time. */
final class CombinedSource implements Source {

    private static final Duration WAIT_TO_OPEN = Duration.ofSeconds(2);
    private static final Duration WAIT_FOR_A_PLAN = Duration.ofMillis(250);
    private static final Duration WAIT_TO_CLOSE = Duration.ofSeconds(5);
    private static final Duration LONGEST_REST = Duration.ofSeconds(30);

    private final SourceIdentity identity;
    private final SourceOverlap overlap;
    private final List<SourceWorker> workers;

    /** The plans that make up the last plan, until it is committed or dropped. */
    private final Map<SourceWorker, Plan> uncommitted = new LinkedHashMap<>();

    /** The sources that had lines in a dropped batch. Each gets a batch of its own, as any may have been the cause. */
    private final Set<SourceWorker> suspects = new HashSet<>();

    private long plannedAt;

    /** Throws the {@link Refusal} of a source that refuses at once. One that is out of reach is tried again later. */
    CombinedSource(SourceIdentity identity, SourceOverlap overlap, List<SourceWorker> workers) {
        this.identity = identity;
        this.overlap = overlap;
        this.workers = workers;
        try {
            for (CompletableFuture<?> opening : await(SourceWorker::open, WAIT_TO_OPEN)) {
                Try.run(() -> Failures.join(opening)).onFailure(Refusal.class, refusal -> {
                    throw refusal;
                });
            }
        } catch (Refusal e) {
            close();
            throw e;
        }
    }

    @Override
    public Optional<SourceIdentity> identity() {
        return Optional.of(identity);
    }

    @Override
    public boolean drains() {
        return workers.get(0).drains;
    }

    @Override
    public void resume(Map<String, String> position) {
        uncommitted.keySet().forEach(SourceWorker::rewind);
        uncommitted.clear();
        workers.forEach(worker -> worker.moveTo(position));
        overlap.resume(position);
    }

    /** A source whose own batch has failed rests as long as that took, so the others get at least half of the time. */
    @Override
    public void failed(Throwable cause) {
        if (Failures.causeToShow(cause) instanceof Conflict || Failures.causeToShow(cause) instanceof StoreFull) {
            return;
        }
        Duration took = Duration.ofNanos(Math.min(System.nanoTime() - plannedAt, LONGEST_REST.toNanos()));
        uncommitted.forEach((worker, plan) -> {
            if (!plan.slices().isEmpty() && !suspects.add(worker)) {
                worker.noteFailure(cause, took);
            }
        });
    }

    @Override
    public Plan plan(Budget budget) {
        boolean haveAllEnded = workers.stream().allMatch(SourceWorker::hasEnded);
        for (SourceWorker worker : workers) {
            worker.failure(haveAllEnded).ifPresent(refusal -> {
                throw refusal;
            });
        }
        long behind = workers.stream().filter(SourceWorker::hasBacklog).count();
        var unused = await(
                worker -> worker.ask(new Budget(
                        Math.max(1, budget.bytes() / (worker.hasBacklog() ? behind : workers.size())),
                        budget.sliceBytes(),
                        budget.shares().map(worker.scope::marksIn))),
                budget.merges() ? workers.get(0).patienceOfAMerge() : WAIT_FOR_A_PLAN);
        plannedAt = System.nanoTime();
        List<SourceWorker> answered =
                workers.stream().filter(SourceWorker::hasAnswered).toList();
        for (SourceWorker worker : answered.stream()
                .filter(suspects::contains)
                .findFirst()
                .map(List::of)
                .orElse(answered)) {
            worker.take().ifPresentOrElse(plan -> uncommitted.put(worker, plan), () -> suspects.remove(worker));
        }
        uncommitted.forEach((worker, plan) -> overlap.verify(worker.scope, plan.marks()));
        return combined();
    }

    @Override
    public Map<String, String> giveBack(Plan last, Map<String, Long> offsets) {
        uncommitted.replaceAll((worker, plan) -> worker.giveBack(plan, worker.scope.marksIn(offsets)));
        return combined().marks();
    }

    @Override
    public void committed() {
        uncommitted.forEach(SourceWorker::committed);
        suspects.removeAll(uncommitted.keySet());
        uncommitted.clear();
    }

    @Override
    public List<SourceStatus> statuses(Plan last) {
        return statuses();
    }

    @Override
    public List<String> notices() {
        return sentencesOf(worker -> worker.notices().stream());
    }

    @Override
    public List<String> takeWarnings() {
        return sentencesOf(worker -> Stream.generate(worker.warnings::remove).limit(worker.warnings.size()));
    }

    @Override
    public boolean takeSkippedGap() {
        return workers.stream()
                        .filter(worker -> worker.hasSkippedGap.getAndSet(false))
                        .count()
                > 0;
    }

    @Override
    public List<String> takeMisreadLogs() {
        return workers.stream()
                .flatMap(worker -> worker.takeMisreadLogs().stream())
                .toList();
    }

    @Override
    public Optional<Replay> replay() {
        CombinedReplay all = new CombinedReplay();
        try {
            for (SourceWorker worker : workers) {
                Optional<Replay> replay = worker.call(Source::replay);
                if (replay.isEmpty()) {
                    all.close();
                    return Optional.empty();
                }
                all.add(worker.input, worker.scope, replay.get());
            }
            return Optional.of(all);
        } catch (RuntimeException e) {
            all.close();
            throw e;
        }
    }

    /** A range is missing unless one of the sources that may own it still holds it. */
    @Override
    public Map<Range, String> missing(List<Range> ranges) {
        Map<Range, String> missing = new HashMap<>();
        Set<Range> held = new HashSet<>();
        for (SourceWorker worker : workers) {
            List<Range> asked =
                    ranges.stream().filter(range -> mayOwn(worker, range)).toList();
            if (asked.isEmpty()) {
                continue;
            }
            worker.rewind();
            Map<Range, String> causes = worker.call(source ->
                    source.missing(asked.stream().map(CombinedSource::stripped).toList()));
            asked.forEach(range -> Optional.ofNullable(causes.get(stripped(range)))
                    .ifPresentOrElse(
                            cause -> missing.put(range, SourceStatus.about(worker.name, cause)),
                            () -> held.add(range)));
        }
        missing.keySet().removeAll(held);
        return missing;
    }

    @Override
    public Optional<String> originOf(Range range) {
        return workers.stream()
                .filter(worker -> mayOwn(worker, range))
                .flatMap(worker -> worker.call(source -> source.originOf(stripped(range))).stream())
                .findFirst();
    }

    @Override
    public void close() {
        await(SourceWorker::close, WAIT_TO_CLOSE).forEach(Failures::join);
    }

    /**
     * A mark belongs to the source of its scope. After the store has been emptied, the output may hold marks of a scope
     * that no source has any longer, and any source may own those.
     */
    private boolean mayOwn(SourceWorker worker, Range range) {
        return worker.scope.holds(range.mark()) || workers.stream().noneMatch(other -> other.scope.holds(range.mark()));
    }

    private static Range stripped(Range range) {
        return new Range(SourceScope.strip(range.mark()), range.from(), range.to());
    }

    private Plan combined() {
        List<Slice> slices = new ArrayList<>();
        Map<String, String> marks = new HashMap<>();
        uncommitted.forEach((worker, plan) -> {
            plan.slices().forEach(slice -> slices.add(new ScopedSlice(slice, worker.name, worker.scope)));
            marks.putAll(worker.scope.qualify(plan.marks()));
        });
        List<SourceStatus> statuses = statuses();
        long backlog = statuses.stream().mapToLong(SourceStatus::backlogBytes).sum();
        boolean isDrained = workers.stream().allMatch(SourceWorker::isDrained);
        return new Plan(slices, marks, backlog, isDrained, SourceStatus.troubleOf(statuses), sequences());
    }

    /** A plan that has to wait for a later batch holds the merge back, as all its lines are unread. */
    private Sequences sequences() {
        Map<String, String> byLog = new HashMap<>();
        Map<String, Long> backlogs = new HashMap<>();
        uncommitted.forEach((worker, plan) -> {
            worker.scope
                    .qualify(plan.sequences().byLog())
                    .forEach((log, sequence) -> byLog.put(log, worker.scope.qualify(sequence)));
            backlogs.putAll(worker.scope.qualify(plan.sequences().backlogs()));
        });
        workers.forEach(worker -> worker.waitingPlan().map(Plan::sequences).ifPresent(waiting -> {
            waiting.byLog()
                    .values()
                    .forEach(sequence -> backlogs.put(worker.scope.qualify(sequence), Plan.UNKNOWN_BACKLOG));
            backlogs.putAll(worker.scope.qualify(waiting.backlogs()));
        }));
        return new Sequences(byLog, backlogs);
    }

    private List<SourceStatus> statuses() {
        return workers.stream().map(SourceWorker::status).toList();
    }

    private List<String> sentencesOf(Function<SourceWorker, Stream<String>> sentences) {
        return workers.stream()
                .flatMap(worker -> sentences.apply(worker).map(sentence -> SourceStatus.about(worker.name, sentence)))
                .toList();
    }

    /** Starts some work on every source, and returns the pieces that have ended within the wait. */
    private List<CompletableFuture<?>> await(Function<SourceWorker, CompletableFuture<?>> work, Duration wait) {
        List<CompletableFuture<?>> all = workers.stream().map(work).toList();
        Try.run(() -> CompletableFuture.allOf(all.toArray(CompletableFuture<?>[]::new))
                .get(wait.toMillis(), TimeUnit.MILLISECONDS));
        return all.stream().filter(CompletableFuture::isDone).toList();
    }
}
