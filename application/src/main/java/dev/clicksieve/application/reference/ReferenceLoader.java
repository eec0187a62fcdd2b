package dev.clicksieve.application.reference;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.domain.table.RowsInForce;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Loads each new version of one list or table. It is called on the driver, before each batch. */
public interface ReferenceLoader<H> {
    /**
     * Returns the first version, or one that is newer than the last that it returned.
     *
     * @param now on the job's steady clock
     * @throws Refusal if the newest version is unusable, each time for as long as that lasts
     */
    Optional<Loaded<H>> poll(Instant now);

    /** Whether batches may go on with the version in force after this failure of {@link #poll}. */
    default boolean keepsLastVersionAfter(RuntimeException failure) {
        return false;
    }

    /** The latest time at which the last version that {@link #poll} returned is known to have been the newest. */
    default Instant readAt(Instant now) {
        return now;
    }

    /** Asks the next {@link #poll} to make no long pause between two readings, as a version is held back. */
    default void readSoon() {}

    /** Whether an operator has shrunk the list or table on purpose, between this good version and the last one. */
    default boolean wasShrunkOnPurpose(LoadStatus good) {
        return false;
    }

    /** Whether the last version that was returned is older than this good one, because the store has gone back. */
    default boolean hasGoneBackFrom(LoadStatus good) {
        return false;
    }

    /**
     * Describes each entry of a good version that the store lacks now, although no command has removed it.
     *
     * @param copy gives the copy of that version, if one is kept
     */
    default List<String> entriesLostFrom(LoadStatus good, Supplier<Optional<Copy>> copy) {
        return List.of();
    }

    /** Whether the handles of a version go on working once there is a newer one. */
    default boolean hasLastingHandles() {
        return true;
    }

    /** Copies the last version that was returned, if that can be done. It may fail as {@link #poll} does. */
    default Optional<Copy> copy() {
        return Optional.empty();
    }

    /** Stops any reading that is under way. */
    default void close() {}

    /**
     * One version.
     *
     * @param handles by the key under which {@link Rules} holds each
     * @param version see {@link LoadStatus#version}
     * @param warnings a sentence for each thing in the version that is valid, but is probably not meant
     * @param sampleKeys a few of its keys or entries, for a notice that compares them with the lines' values
     * @param rowsInForce of a dated table
     */
    record Loaded<H>(
            Map<String, H> handles,
            String version,
            long size,
            Instant changed,
            List<String> warnings,
            List<String> sampleKeys,
            Optional<RowsInForce> rowsInForce) {}
}
