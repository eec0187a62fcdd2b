package dev.clicksieve.application.reference;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.ExternalReader;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a list or table from another system again and again. Each reading has a thread of its own, and only a start
 * waits for one.
 */
final class ExternalLoader<H> implements ReferenceLoader<H> {
    /** A reading that takes longer than this, and longer than the pause between two, is reported. */
    private static final Duration SLOW = Duration.ofMinutes(1);

    /** The longest pause between two readings while a version is held back. */
    private static final Duration WHILE_HELD = Duration.ofSeconds(30);

    /** A start looks this often whether it is to end, and logs its wait after so many looks. */
    private static final Duration LOOK = Duration.ofMillis(100);

    private static final int LOOKS_BEFORE_NOTICE = 30;

    /** A system that does not answer a cancellation either is not waited for any longer than this. */
    private static final Duration TO_CANCEL = Duration.ofSeconds(3);

    private final Job job;
    private final Subject subject;
    private final BooleanSupplier mustHaveRows;
    private final Broadcaster<H> broadcaster;

    /** That of the last version that was delivered, or empty text before the first. */
    private String digest = "";

    private Optional<Copy> copy = Optional.empty();
    private @Nullable Reading reading;
    private @Nullable RuntimeException failure;
    private boolean isHurried;

    /** When the reading that is under way started, or when the last one ended. */
    private Instant since = Instant.MIN;

    private Instant readAt = Instant.MIN;

    /**
     * What is read.
     *
     * @param wanted see {@link ExternalReader.Request}
     */
    record Subject(String key, Origin.External origin, List<String> wanted, Function<Copy, FileVersion> versionOf) {
        String name() {
            return key.replace(':', ' ');
        }
    }

    private record Content(
            ExternalAnswer answer, FileVersion.Content built, List<String> warnings, List<String> keys) {}

    /** @param changed has nothing if the answer is that of the delivered version */
    private record Reading(CompletableFuture<Optional<Content>> changed, CompletableFuture<Boolean> cancelled) {}

    /** @param mustHaveRows says whether an answer without rows is to be refused */
    ExternalLoader(Job job, Subject subject, BooleanSupplier mustHaveRows, Broadcaster<H> broadcaster) {
        this.job = job;
        this.subject = subject;
        this.mustHaveRows = mustHaveRows;
        this.broadcaster = broadcaster;
    }

    @Override
    public Optional<Loaded<H>> poll(Instant now) {
        Duration refresh = subject.origin.refresh();
        Duration pause = isHurried ? Collections.min(List.of(refresh, WHILE_HELD)) : refresh;
        isHurried = false;
        if (digest.isEmpty()) {
            return readFirst(now);
        } else if (reading == null && Duration.between(since, now).compareTo(pause) >= 0) {
            since = now;
            reading = start(digest);
        } else if (reading != null && reading.changed.isDone()) {
            Reading done = reading;
            reading = null;
            return takeLater(done, now);
        } else if (reading != null
                && Duration.between(since, now).compareTo(Collections.max(List.of(SLOW, refresh))) > 0) {
            throw new Outage("the source of " + subject.name() + " is taking more than " + Durations.format(SLOW)
                    + " to answer");
        }
        if (failure != null) {
            throw failure;
        }
        return Optional.empty();
    }

    @Override
    public boolean keepsLastVersionAfter(RuntimeException cause) {
        return true;
    }

    @Override
    public Instant readAt(Instant now) {
        return readAt;
    }

    @Override
    public void readSoon() {
        isHurried = true;
    }

    @Override
    public Optional<Copy> copy() {
        return copy;
    }

    @Override
    public void close() {
        Reading abandoned = reading;
        reading = null;
        if (abandoned != null && !abandoned.changed.isDone()) {
            isDoneWithin(
                    CompletableFuture.runAsync(() -> abandoned.cancelled.complete(true), this::inBackground),
                    TO_CANCEL);
        }
    }

    private Optional<Loaded<H>> readFirst(Instant now) {
        Reading first = start("");
        reading = first;
        String sentence = "waiting for the source of " + subject.name() + " to answer";
        try {
            for (int looks = 1; !isDoneWithin(first.changed, LOOK); looks++) {
                if (Thread.currentThread().isInterrupted()) {
                    throw new Refusal("the start was interrupted while " + sentence);
                } else if (looks == LOOKS_BEFORE_NOTICE) {
                    job.notices().tell(sentence);
                }
                job.notices().waitingFor(sentence);
            }
        } finally {
            close();
        }
        job.notices().waitingFor("");
        since = now;
        readAt = now;
        return Failures.join(first.changed).map(this::deliver);
    }

    private Optional<Loaded<H>> takeLater(Reading done, Instant now) {
        readAt = since;
        since = now;
        failure = null;
        try {
            return Failures.join(done.changed).map(this::deliver);
        } catch (RuntimeException e) {
            failure = new Outage(Failures.messageOf(Failures.causeToShow(e)));
            throw failure;
        }
    }

    private Loaded<H> deliver(Content read) {
        long size = read.built.size();
        if (size == 0 && mustHaveRows.getAsBoolean()) {
            throw new Refusal("the source of " + subject.name()
                    + " returned no rows, but it had rows before; give it at least one");
        }
        Map<String, H> handles = Map.of(subject.key, broadcaster.broadcast(read.built.reference()));
        digest = read.answer.digest();
        copy = Optional.of(read.answer.copy()).filter(unused -> size <= Copy.MOST_ENTRIES);
        return new Loaded<>(
                handles, digest, size, job.clock().instant(), read.warnings, read.keys, read.built.rowsInForce());
    }

    private Reading start(String knownDigest) {
        CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
        ExternalReader.Request request =
                new ExternalReader.Request(subject.wanted, job.pipeline().zone(), cancelled);
        Supplier<Optional<Content>> read = () -> Optional.of(ExternalAnswer.of(
                        "the answer for " + subject.name(),
                        ExternalReader.of(subject.origin).read(subject.origin, request)))
                .filter(answer -> !answer.digest().equals(knownDigest))
                .map(this::build);
        return new Reading(CompletableFuture.supplyAsync(read, this::inBackground), cancelled);
    }

    private Content build(ExternalAnswer answer) {
        FileVersion version = subject.versionOf.apply(answer.copy());
        List<String> warnings = new ArrayList<>();
        FileVersion.Content built = version.readWhole(broadcaster.containers(), warnings::add);
        if (built.size() == 0) {
            warnings.add(subject.name()
                    + " is empty, because its source returned no rows; if that is unexpected, check the query or key");
        }
        subject.wanted.stream()
                .skip(1)
                .filter(column -> built.size() > 0 && Case.indexOf(answer.unfilledColumns(), column) >= 0)
                .forEach(column -> warnings.add("no row of " + subject.name() + " has a value for "
                        + SafeText.quoted(column) + "; if that is unexpected, check its spelling and case"));
        return new Content(answer, built, warnings, version.sampleKeys());
    }

    private static boolean isDoneWithin(CompletableFuture<?> work, Duration wait) {
        return work.handle((result, failed) -> true)
                .completeOnTimeout(false, wait.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private void inBackground(Runnable work) {
        Thread thread = new Thread(work, "clicksieve-" + subject.key);
        thread.setDaemon(true);
        thread.start();
    }
}
