package dev.clicksieve.adapters.web;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.query.Results;
import io.vavr.control.Try;
import java.time.Instant;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** The answers to all questions that viewers have now. Equal questions share one reading. */
final class Readings implements AutoCloseable {

    private static final int MOST_QUESTIONS = 500;

    /** With several threads, a question about a large count does not hold up the others. */
    private static final int THREADS = 4;

    /** Equal questions must have equal answers. */
    interface Question {
        Map<String, Object> answer(Results results, Instant now);
    }

    /** A connection to the store, and the pace of the reading that is using it. */
    private static final class Reader {
        final Results results;
        Runnable pace = () -> {};

        Reader(Job job) {
            results = new Results(job, () -> pace.run());
        }
    }

    private final Pacer pacer;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, Dashboard::daemon);
    private final Queue<Reader> idle = new ConcurrentLinkedQueue<>();
    private final Map<Question, SharedReading<Map<String, Object>>> byQuestion = new ConcurrentHashMap<>();

    Readings(Job job, Pacer pacer) {
        this.pacer = pacer;
        IntStream.range(0, THREADS).forEach(unused -> idle.add(new Reader(job)));
    }

    /** Starts to read the answer, unless a recent one is known. The more questions there are, the more rarely each is read again. */
    synchronized SharedReading<Map<String, Object>> ask(Question question) {
        byQuestion.values().removeIf(SharedReading::isForgotten);
        if (!byQuestion.containsKey(question) && byQuestion.size() >= MOST_QUESTIONS) {
            throw new BadRequest(429, "viewers have more than " + MOST_QUESTIONS + " different questions at once");
        }
        return byQuestion
                .computeIfAbsent(
                        question,
                        unused -> new SharedReading<>(
                                reading -> read(question, reading),
                                threads,
                                () -> Math.max(Pacer.REST_FACTOR, 2 * byQuestion.size())))
                .refresh();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        Dashboard.daemon(() -> {
                    Try.run(() -> threads.awaitTermination(1, TimeUnit.MINUTES));
                    idle.forEach(reader -> reader.results.close());
                })
                .start();
    }

    private Map<String, Object> read(Question question, SharedReading<?> reading) {
        Reader reader = idle.remove();
        try {
            reader.pace = pacer.forReading(reading::isForgotten);
            return reading.isForgotten() ? Map.of() : question.answer(reader.results, Instant.now());
        } finally {
            idle.add(reader);
        }
    }
}
