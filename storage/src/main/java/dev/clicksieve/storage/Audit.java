package dev.clicksieve.storage;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Goes through the whole {@link Inventory} a page at a time, so that a run also notices the loss of a hash that no
 * batch writes to.
 */
final class Audit {
    private static final Duration PAGE_EVERY = Duration.ofSeconds(2);

    private final Deque<List<String>> pages = new ArrayDeque<>();
    private long checkedAt = System.nanoTime();

    /** Checks the next page if that is due, and refuses to go on if it is damaged. */
    void step(Inventory inventory) {
        if (System.nanoTime() - checkedAt < PAGE_EVERY.toNanos()) {
            return;
        }
        checkedAt = System.nanoTime();
        if (pages.isEmpty()) {
            pages.addAll(inventory.pages());
        }
        Inventory.refuse(inventory.damageAmong(pages.remove()));
    }
}
