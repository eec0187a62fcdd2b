package dev.clicksieve.application.reference;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.sieve.Rules;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Loads each new version of one list or table. It is called on the driver, before each batch. */
public interface ReferenceLoader<H> {
    /**
     * Returns the first version, or one that is newer than the last that it returned.
     *
     * @throws Refusal if the newest version is unusable, each time for as long as that lasts
     */
    Optional<Loaded<H>> poll(Instant now);

    /** Whether batches may go on with the version in force after this failure of {@link #poll}. */
    default boolean keepsLastVersionAfter(RuntimeException failure) {
        return false;
    }

    /**
     * One version.
     *
     * @param handles by the key under which {@link Rules} holds each
     * @param version see {@link LoadStatus#version}
     * @param warnings a sentence for each thing in the version that is valid, but is probably not meant
     * @param sampleKeys a few of its keys or entries, for a notice that compares them with the lines' values
     */
    record Loaded<H>(
            Map<String, H> handles,
            String version,
            long size,
            Instant changed,
            List<String> warnings,
            List<String> sampleKeys) {}
}
