package dev.clicksieve.application.cycle;

import java.util.Map;

/** A batch has more cells than one commit may have, and is to be planned again smaller. */
final class BatchTooLarge extends RuntimeException {
    private final Map<String, Long> cellsByName;

    BatchTooLarge(Map<String, Long> cellsByName) {
        super("too many cells for one commit", null, false, false);
        this.cellsByName = cellsByName;
    }

    Map<String, Long> cellsByName() {
        return cellsByName;
    }
}
