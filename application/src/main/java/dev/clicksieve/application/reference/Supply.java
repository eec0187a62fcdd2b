package dev.clicksieve.application.reference;

import dev.clicksieve.application.port.Refusal;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Brings the versions of one list or table. */
interface Supply<H> {
    /**
     * The first version, or one newer than the last that was returned.
     *
     * @throws Refusal if the newest is unusable; it is thrown again for as long as that lasts
     */
    Optional<Delivery<H>> poll(Instant now);

    record Delivery<H>(Depot.Kept<H> kept, Instant changed) {}

    /** For content that never changes. */
    static <H> Supply<H> once(Supplier<Depot.Kept<H>> content) {
        AtomicBoolean delivered = new AtomicBoolean();
        return now -> delivered.getAndSet(true) ? Optional.empty() : Optional.of(new Delivery<>(content.get(), now));
    }
}
