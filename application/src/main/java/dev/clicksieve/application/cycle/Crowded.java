package dev.clicksieve.application.cycle;

import java.util.Map;

/** A batch has more cells than one commit may have, and is to be planned again smaller. */
final class Crowded extends RuntimeException {
    private final Map<String, Long> cellsByName;

    Crowded(Map<String, Long> cellsByName) {
        super("too many cells for one commit", null, false, false);
        this.cellsByName = cellsByName;
    }

    Map<String, Long> cellsByName() {
        return cellsByName;
    }
}
