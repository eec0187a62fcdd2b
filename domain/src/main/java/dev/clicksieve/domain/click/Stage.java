package dev.clicksieve.domain.click;

/** One step of the pipeline. It is made for one {@link Clicks}, used by one thread, and runs once for each block. */
@FunctionalInterface
public interface Stage extends AutoCloseable {
    void run();

    /** How many cells of the store it has gathered so far. */
    default long cells() {
        return 0;
    }

    @Override
    default void close() {}
}
