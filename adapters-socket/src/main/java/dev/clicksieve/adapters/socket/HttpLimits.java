package dev.clicksieve.adapters.socket;

import java.time.Duration;

/**
 * What an HTTP source takes at most.
 *
 * @param bodyBytes of one body as it is sent
 * @param inflatedBytes of one body after gzip has been taken off
 * @param bufferedBytes of all the bodies that are being read at once
 * @param timeout how long a body may take, and how long a connection may go without a request
 * @param keys how many idempotency keys are remembered
 */
public record HttpLimits(int bodyBytes, int inflatedBytes, int bufferedBytes, Duration timeout, long keys) {
    public static final HttpLimits USUAL = new HttpLimits(
            8 << 20,
            16 << 20,
            32 << 20,
            Duration.ofSeconds(30),
            Runtime.getRuntime().maxMemory() / 4 / IdempotencyKeys.MOST_BYTES_PER_KEY);
}
