package dev.clicksieve.adapters.web;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.query.Results;
import io.vavr.control.Try;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** The answers to all questions that viewers have now. Equal questions share one reading. */
final class Readings implements AutoCloseable {

    private static final int MOST_QUESTIONS = 500;

    private static final int SHORT_AT_ONCE = 3;
    private static final int LONG_AT_ONCE = 2;

    /** Equal questions must have equal answers. */
    interface Question {
        Map<String, Object> answer(Results results, Instant now);

        /** It is not read again for at least this long. */
        default Duration shortestRest() {
            return SharedReading.USUAL_REST;
        }
    }

    /** A connection to the store, and the pace of the reading that is using it. */
    private static final class Reader {
        final Results results;
        Runnable pace = () -> {};

        Reader(Job job) {
            results = new Results(job, () -> pace.run());
        }
    }

    private final InstantSource clock;
    private final Clocks clocks;
    private final Pacer pacer;
    private final ExecutorService threads = Executors.newCachedThreadPool(Dashboard::daemon);

    /** The idle readers. Long readings have readers of their own, so that they never hold up the short ones. */
    private final BlockingQueue<Reader> forShort;

    private final BlockingQueue<Reader> forLong;
    private final Map<Question, SharedReading<Map<String, Object>>> byQuestion = new ConcurrentHashMap<>();

    Readings(Job job, Clocks clocks, Pacer pacer) {
        this.clock = job.clock();
        this.clocks = clocks;
        this.pacer = pacer;
        this.forShort = readers(job, SHORT_AT_ONCE);
        this.forLong = readers(job, LONG_AT_ONCE);
    }

    /** Starts to read the answer, unless a recent one is known. */
    synchronized SharedReading<Map<String, Object>> ask(Question question) {
        byQuestion.values().removeIf(SharedReading::isForgotten);
        if (!byQuestion.containsKey(question) && byQuestion.size() >= MOST_QUESTIONS) {
            throw new BadRequest(429, "viewers have more than " + MOST_QUESTIONS + " different questions at once");
        }
        return byQuestion.computeIfAbsent(question, this::readingOf).refresh();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        Dashboard.daemon(() -> {
                    Try.run(() -> threads.awaitTermination(1, TimeUnit.MINUTES));
                    Stream.concat(forShort.stream(), forLong.stream()).forEach(reader -> reader.results.close());
                })
                .start();
    }

    /** The more questions there are, the more rarely each is read again. */
    private SharedReading<Map<String, Object>> readingOf(Question question) {
        AtomicBoolean wasLong = new AtomicBoolean();
        IntSupplier restFactor = () -> Math.max(Pacer.REST_FACTOR, 2 * byQuestion.size());
        return new SharedReading<>(
                reading -> read(question, reading, wasLong), threads, clocks, restFactor, question.shortestRest());
    }

    /** A question is tried as a short one first, unless its last reading was long. */
    private Map<String, Object> read(Question question, SharedReading<?> reading, AtomicBoolean wasLong) {
        if (!wasLong.get()) {
            try {
                return read(question, reading, forShort, pacer.forShortReading());
            } catch (Pacer.TooLong e) {
                wasLong.set(true);
            }
        }
        long start = clocks.work().getAsLong();
        Map<String, Object> answer = read(question, reading, forLong, pacer.forLongReading(reading::isForgotten));
        wasLong.set(clocks.work().getAsLong() - start > Pacer.SHORT_WORK.toNanos());
        return answer;
    }

    private static BlockingQueue<Reader> readers(Job job, int count) {
        return new ArrayBlockingQueue<>(
                count, true, Stream.generate(() -> new Reader(job)).limit(count).toList());
    }

    private Map<String, Object> read(
            Question question, SharedReading<?> reading, BlockingQueue<Reader> idle, Runnable pace) {
        Reader reader;
        try {
            reader = idle.take();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Outage("the dashboard is closing", e);
        }
        try {
            reader.pace = pace;
            return reading.isForgotten() ? Map.of() : question.answer(reader.results, clock.instant());
        } finally {
            idle.add(reader);
        }
    }
}
