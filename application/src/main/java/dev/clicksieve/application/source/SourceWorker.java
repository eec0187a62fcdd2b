package dev.clicksieve.application.source;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.cycle.RetryPolicy;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.SourceStatus;
import dev.clicksieve.domain.sieve.Input;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One of several sources, with a thread of its own, so that a source which does not answer holds up no other. Only that
 * thread touches the source. The methods of this class are called by one thread at a time.
 */
final class SourceWorker {

    private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
    private static final Duration SLOW_ANSWER = Duration.ofSeconds(3);

    /** What the source has said with a plan. */
    private record Answer(Source.Plan plan, SourceStatus status, List<String> notices, List<String> misread) {}

    final String name;
    final Input input;
    final SourceScope scope;
    final Queue<String> warnings = new ConcurrentLinkedQueue<>();
    final AtomicBoolean hasSkippedGap = new AtomicBoolean();

    final boolean drains;
    private final Supplier<Source> opener;

    /** The run's own policy does not see a source that keeps failing, because the others succeed in between. */
    private final RetryPolicy retries = new RetryPolicy(sentence -> {}, InstantSource.system());

    private final ExecutorService thread = Executors.newSingleThreadExecutor(work -> {
        Thread made = new Thread(work, "clicksieve-source");
        made.setDaemon(true);
        return made;
    });
    private volatile @Nullable Source source;

    /** As of the last commit. */
    private Map<String, String> position = new HashMap<>();

    /** They are passed on with the plan that has found them, so that both are in one commit. */
    private final List<String> misread = new ArrayList<>();

    private boolean mustResume = true;
    private boolean mustAcknowledge;
    private @Nullable CompletableFuture<Answer> pending;
    private boolean isPendingStale;
    private long askedAt;
    private long restsUntil = System.nanoTime();
    private Answer last = withoutLines(Source.Plan.UNKNOWN_BACKLOG, "");

    /** Why this source cannot go on. */
    private Optional<Throwable> failure = Optional.empty();

    SourceWorker(Input input, SourceScope scope, boolean drains, Supplier<Source> opener) {
        this.name = input.name();
        this.input = input;
        this.scope = scope;
        this.drains = drains;
        this.opener = opener;
    }

    CompletableFuture<?> open() {
        return CompletableFuture.supplyAsync(this::opened, thread);
    }

    /** Takes the stored position. A source that is there already goes on undisturbed. */
    void moveTo(Map<String, String> ofAllSources) {
        Map<String, String> own = scope.marksIn(ofAllSources);
        if (!position.equals(own)) {
            position = new HashMap<>(own);
            rewind();
        }
    }

    /** Forgets all plans since the last commit. */
    void rewind() {
        mustResume = true;
        isPendingStale = pending != null;
        last = withoutLines(
                Math.max(Source.Plan.UNKNOWN_BACKLOG, last.plan().backlogBytes()),
                last.status().trouble());
    }

    /**
     * Asks the source for its next plan, unless it has been asked already. The result completes with the answer, or at
     * once for a source that was down at its last answer, so that no batch waits for that source.
     */
    CompletableFuture<?> ask(Source.Budget budget) {
        if (pending != null && isPendingStale && pending.isDone()) {
            pending = null;
        }
        if (pending != null || hasEnded() || System.nanoTime() - restsUntil < 0) {
            return CompletableFuture.completedFuture(true);
        }
        askedAt = System.nanoTime();
        isPendingStale = false;
        pending = submit(opened -> answer(opened, budget));
        return last.plan().trouble().isPresent() ? CompletableFuture.completedFuture(true) : pending;
    }

    boolean hasAnswered() {
        return pending != null && !isPendingStale && pending.isDone();
    }

    /**
     * Takes the plan of a source that {@link #hasAnswered}. One that is down has none, and rests before it is asked.
     */
    Optional<Source.Plan> take() {
        CompletableFuture<Answer> answer = requireNonNull(pending);
        pending = null;
        try {
            last = Failures.join(answer);
            misread.addAll(last.misread());
            return Optional.of(last.plan());
        } catch (RuntimeException e) {
            mustResume = true;
            last = withoutLines(0, Failures.messageOf(e));
            noteFailure(e, Duration.ZERO);
            return Optional.empty();
        }
    }

    /** The plan of a source that {@link #hasAnswered}, without taking it. */
    Optional<Source.Plan> waitingPlan() {
        return Optional.ofNullable(pending)
                .filter(answer -> hasAnswered() && !answer.isCompletedExceptionally())
                .map(answer -> answer.join().plan());
    }

    /** How long the other sources wait for an answer, if logs are merged. After that the source counts as idle. */
    Duration patienceOfAMerge() {
        return drains ? SLOW_ANSWER.multipliedBy(10) : SLOW_ANSWER;
    }

    /** Returns the plan that was last taken, without the lines from these offsets on. */
    Source.Plan giveBack(Source.Plan plan, Map<String, Long> offsets) {
        if (offsets.isEmpty()) {
            return plan;
        }
        Map<String, String> marks = call(opened -> opened.giveBack(plan, offsets));
        Source.Plan shorter = new Source.Plan(
                plan.slices(),
                marks,
                Math.max(Source.Plan.UNKNOWN_BACKLOG, plan.backlogBytes()),
                false,
                plan.trouble(),
                plan.sequences());
        last = new Answer(shorter, last.status(), last.notices(), List.of());
        return shorter;
    }

    void committed(Source.Plan plan) {
        Source.Plan.move(position, plan.marks());
        mustAcknowledge = true;
        retries.succeeded();
    }

    /** Leaves the source unasked for at least as long as the failed work took. */
    void noteFailure(Throwable cause, Duration took) {
        restsUntil = System.nanoTime() + Math.max(took.toNanos(), RETRY_PAUSE.toNanos());
        if (drains && source == null) {
            failure = Optional.of(cause);
        } else {
            retries.failed(cause);
            failure = retries.failure().map(refusal -> refusal);
        }
    }

    /** Waits for the source to answer a question. */
    <T> T call(Function<Source, T> question) {
        try {
            return Failures.join(submit(question));
        } catch (RuntimeException e) {
            mustResume = true;
            throw e;
        }
    }

    boolean hasBacklog() {
        return last.plan().backlogBytes() > 0;
    }

    boolean isDrained() {
        return last.plan().ended() && failure.isEmpty();
    }

    boolean hasEnded() {
        return last.plan().ended() || failure.isPresent();
    }

    /** Why the run must stop. A drain reads the other sources to their ends first. */
    Optional<Refusal> failure(boolean haveAllEnded) {
        return failure.filter(unused -> haveAllEnded || !drains)
                .map(cause -> new Refusal(SourceStatus.about(name, Failures.messageOf(cause)), cause));
    }

    /** A source that has not answered may have lines, so it never counts as caught up. */
    SourceStatus status() {
        SourceStatus known = last.status();
        boolean isSilent = pending != null && System.nanoTime() - askedAt > SLOW_ANSWER.toNanos();
        if (!known.trouble().isEmpty()) {
            return new SourceStatus(name, known.backlogBytes(), known.trouble(), known.senders());
        }
        long backlog = Math.max(known.backlogBytes(), pending != null ? Source.Plan.UNKNOWN_BACKLOG : 0);
        return new SourceStatus(name, backlog, isSilent ? "it does not answer" : retries.trouble(), known.senders());
    }

    List<String> notices() {
        return last.notices();
    }

    /** The misread logs of the plans that have been taken since the last call, with the scope's prefix. */
    List<String> takeMisreadLogs() {
        List<String> taken = misread.stream().map(scope::qualify).toList();
        misread.clear();
        return taken;
    }

    /** Closes the source once it has answered. */
    CompletableFuture<?> close() {
        CompletableFuture<?> closed =
                CompletableFuture.runAsync(() -> Optional.ofNullable(source).ifPresent(Source::close), thread);
        thread.shutdown();
        return closed;
    }

    /** The source is first told of the commits and rollbacks since it was last called. */
    private <T> CompletableFuture<T> submit(Function<Source, T> work) {
        boolean acknowledges = mustAcknowledge;
        Optional<Map<String, String>> resumesAt = mustResume ? Optional.of(Map.copyOf(position)) : Optional.empty();
        mustAcknowledge = false;
        mustResume = false;
        return CompletableFuture.supplyAsync(
                () -> {
                    Source opened = opened();
                    if (acknowledges) {
                        opened.committed();
                    }
                    resumesAt.ifPresent(opened::resume);
                    return work.apply(opened);
                },
                thread);
    }

    private Source opened() {
        Source opened = source == null ? opener.get() : source;
        source = opened;
        return opened;
    }

    private Answer answer(Source opened, Source.Budget budget) {
        Source.Plan plan = opened.plan(budget);
        warnings.addAll(opened.takeWarnings());
        hasSkippedGap.compareAndSet(false, opened.takeSkippedGap());
        return new Answer(plan, opened.statuses(plan).get(0), opened.notices(), opened.takeMisreadLogs());
    }

    private static Answer withoutLines(long backlogBytes, String trouble) {
        SourceStatus status = new SourceStatus("", backlogBytes, trouble, null);
        Source.Plan plan =
                new Source.Plan(List.of(), Map.of(), backlogBytes, false, SourceStatus.troubleOf(List.of(status)));
        return new Answer(plan, status, List.of(), List.of());
    }
}
