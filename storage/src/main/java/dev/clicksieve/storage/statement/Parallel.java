package dev.clicksieve.storage.statement;

import io.vavr.collection.Iterator;
import java.util.List;
import java.util.function.Function;

/** Shares work on a long sequence among the cores, a few items at a time. */
final class Parallel {

    /** It is bounded, as the results of all these items are in memory together. */
    private static final int ITEMS_AT_ONCE =
            Math.min(16, 4 * Runtime.getRuntime().availableProcessors());

    private Parallel() {}

    /** Keeps the order. The items are taken on the caller's thread, and the work may run on any. */
    static <A, B> Iterator<B> flatMap(Iterator<A> items, Function<A, List<B>> work) {
        return items.grouped(ITEMS_AT_ONCE)
                .flatMap(some -> some.toJavaList().parallelStream().map(work).toList())
                .flatMap(results -> results);
    }
}
