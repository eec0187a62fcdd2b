package dev.clicksieve.adapters.socket.http;

import java.util.concurrent.Semaphore;

/** One request's share of some bytes that all requests draw on. Closing gives it back. */
final class Share implements AutoCloseable {
    private final Semaphore freeBytes;
    private int heldBytes;

    Share(Semaphore freeBytes) {
        this.freeBytes = freeBytes;
    }

    void growTo(int bytes) throws RequestRefused {
        if (!tryToGrowTo(bytes)) {
            throw RequestRefused.forNow("Too many bytes are being sent at once.");
        }
    }

    boolean tryToGrowTo(int bytes) {
        if (bytes > heldBytes && freeBytes.tryAcquire(bytes - heldBytes)) {
            heldBytes = bytes;
        }
        return bytes <= heldBytes;
    }

    @Override
    public void close() {
        freeBytes.release(heldBytes);
    }
}
