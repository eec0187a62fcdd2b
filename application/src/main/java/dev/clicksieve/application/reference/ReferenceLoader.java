package dev.clicksieve.application.reference;

import dev.clicksieve.application.port.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** Brings the versions of one list or table. */
interface ReferenceLoader<H> {
    /**
     * The first version, or one newer than the last that was returned.
     *
     * @throws Refusal if the newest is unusable; it is thrown again for as long as that lasts
     */
    Optional<Loaded<H>> poll(Instant now);

    /** Whether batches go on with the version in force after this failure of {@link #poll}. */
    default boolean keepsLastVersionAfter(RuntimeException failure) {
        return false;
    }

    /**
     * One version.
     *
     * @param handles by the key under which the stages look each up
     * @param doubts what is valid in it but probably not meant, a sentence each
     */
    record Loaded<H>(Map<String, H> handles, long size, Instant changed, List<String> doubts) {}

    /** For content that never changes. */
    static <H> ReferenceLoader<H> once(Function<Instant, Loaded<H>> content) {
        AtomicBoolean delivered = new AtomicBoolean();
        return now -> delivered.getAndSet(true) ? Optional.empty() : Optional.of(content.apply(now));
    }
}
