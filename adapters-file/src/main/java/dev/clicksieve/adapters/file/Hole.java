package dev.clicksieve.adapters.file;

import java.util.Arrays;

/**
 * Lines {@code [from, to)} of a file that were passed over because NUL bytes stood in them. A network file system shows
 * such bytes where a write has not arrived yet, and the lines are read if it does.
 *
 * @param firstNul where the NUL bytes began
 */
record Hole(long from, long firstNul, long to) {
    /** Fewer NUL bytes in a row than this are something that the log's writer put there. */
    static final String SHORTEST = "\0".repeat(8);

    static Hole parse(String text) {
        long[] offsets =
                Arrays.stream(text.split(":", 3)).mapToLong(Long::parseLong).toArray();
        return new Hole(offsets[0], offsets[1], offsets[2]);
    }

    @Override
    public String toString() {
        return from + ":" + firstNul + ":" + to;
    }
}
