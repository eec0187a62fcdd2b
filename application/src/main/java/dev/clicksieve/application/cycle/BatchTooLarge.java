package dev.clicksieve.application.cycle;

/** A batch has more cells than one commit may have, and must be planned again with fewer lines. */
final class BatchTooLarge extends RuntimeException {
    BatchTooLarge() {
        super("too many cells for one commit", null, false, false);
    }
}
