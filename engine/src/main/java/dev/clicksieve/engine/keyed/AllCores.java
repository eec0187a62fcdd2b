package dev.clicksieve.engine.keyed;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Does pieces of a batch's work side by side in this process, outside any Spark task. */
public final class AllCores {
    private AllCores() {}

    /**
     * Returns the result for each number below the count, in order. Each piece has the caller's context class loader, by
     * which Hadoop and plug-ins find the jars that were given to spark-submit.
     */
    public static <T> List<T> map(int count, IntFunction<T> work) {
        ClassLoader ofCaller = Thread.currentThread().getContextClassLoader();
        return IntStream.range(0, count)
                .parallel()
                .mapToObj(piece -> with(ofCaller, () -> work.apply(piece)))
                .toList();
    }

    private static <T> T with(ClassLoader loader, Supplier<T> work) {
        ClassLoader own = Thread.currentThread().getContextClassLoader();
        Thread.currentThread().setContextClassLoader(loader);
        try {
            return work.get();
        } finally {
            Thread.currentThread().setContextClassLoader(own);
        }
    }
}
