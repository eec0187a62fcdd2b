package dev.clicksieve.engine.page;

import dev.clicksieve.domain.limit.BlockMark;

/**
 * Gives each line of a part a hash of its log and offset, which is the same whenever the line is read again. Stored
 * {@link BlockMark}s have these, so the function is part of the stored format.
 */
public final class LineHashes {
    private static final long ODD = 0x9E3779B97F4A7C15L;

    public final long[] hashes = new long[Page.CAPACITY];

    private long lastOffset = -1;
    private String lastLog = "";

    /** The lines of one message share an offset, and are told apart by this. */
    private long repeats;

    /** Takes every page, in order. */
    public void take(Page page) {
        lastOffset = page.log.equals(lastLog) ? lastOffset : -1;
        lastLog = page.log;
        for (int row = 0, log = page.log.hashCode(); row < page.size(); row++) {
            repeats = page.offset(row) == lastOffset ? repeats + 1 : 0;
            lastOffset = page.offset(row);
            // The lowest bit keeps it from being that of a turn.
            hashes[row] = ((log * ODD + lastOffset) * ODD + repeats) << 1 | 1;
        }
    }
}
