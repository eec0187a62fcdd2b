package dev.clicksieve.adapters.web;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Has the page follow the job. While the running job has the page's version of the pipeline file, an edit of that file changes
 * nothing. Otherwise the page goes by the file as it is now.
 */
final class CurrentAnswers implements Supplier<Answers>, AutoCloseable {

    /** The requests that are under way have ended by then, or are given up. */
    private static final Executor AFTER_A_WHILE = CompletableFuture.delayedExecutor(20, TimeUnit.SECONDS);

    private final Supplier<Subject> file;
    private Subject subject;
    private volatile Answers answers;

    /** @param file as {@link Dashboard} takes it */
    CurrentAnswers(Supplier<Subject> file) {
        this.file = file;
        this.subject = file.get();
        this.answers = new Answers(subject);
    }

    @Override
    public Answers get() {
        return answers.isOfTheRunningJob() ? answers : ofTheFile();
    }

    @Override
    public synchronized void close() {
        answers.close();
    }

    @SuppressWarnings("ReferenceEquality") // The same object stands for an unchanged file.
    private synchronized Answers ofTheFile() {
        Subject latest = file.get();
        if (latest != subject) {
            AFTER_A_WHILE.execute(answers::close);
            subject = latest;
            answers = new Answers(latest);
        }
        return answers;
    }
}
