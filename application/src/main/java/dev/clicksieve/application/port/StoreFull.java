package dev.clicksieve.application.port;

/** The store has no room for a write. Smaller batches and the deletion of old windows may get past it. */
public final class StoreFull extends Outage {
    public StoreFull(String message) {
        super(message);
    }
}
