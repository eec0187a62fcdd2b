package dev.clicksieve.storage;

import dev.clicksieve.application.port.Conflict;

/** The store's head is not the one that a commit was being put together for. */
final class HeadMoved extends Conflict {
    HeadMoved() {
        super(
                "the store returned data that is not that of the latest commit; if this goes on, send its reads to the primary");
    }
}
