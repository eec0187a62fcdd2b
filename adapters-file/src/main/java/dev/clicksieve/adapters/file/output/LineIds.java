package dev.clicksieve.adapters.file.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dynatrace.hash4j.hashing.Hasher64;
import com.dynatrace.hash4j.hashing.Hashing;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/**
 * Gives the lines of one log their ids: a hash of the log's identity and the line's text, a dash, and the line's offset.
 * The text is in it because an edit of a log can put another line at an offset. The hash function is part of the format.
 */
final class LineIds {
    private static final int HASH_DIGITS = 16;
    private static final byte[] HEXADECIMAL = "0123456789abcdef".getBytes(UTF_8);

    private final Hasher64 hasher;
    private final byte[] id =
            new byte[HASH_DIGITS + 1 + String.valueOf(Long.MAX_VALUE).length()];

    /** The lines of one message share an offset. This says how often each text has come before the last line. */
    private Map<Long, Long> repeats = new HashMap<>();

    private long lastOffset = -1;
    private long lastHash;

    LineIds(String identity) {
        hasher = Hashing.komihash5_0(Hashing.komihash5_0().hashCharsToLong(identity));
    }

    /** Equal lines are all skipped or all written, so a line's id does not depend on the rules. */
    void write(long offset, byte[] text, int from, int to, RecordWriter writer) throws IOException {
        long hash = hasher.hashBytesToLong(text, from, to - from);
        if (offset == lastOffset) {
            repeats.merge(lastHash, 1L, Long::sum);
        } else if (!repeats.isEmpty()) {
            repeats = new HashMap<>();
        }
        lastOffset = offset;
        lastHash = hash;
        writer.text(
                RecordWriter.ID,
                id,
                spell(repeats.isEmpty() ? hash : hash + repeats.getOrDefault(hash, 0L), offset),
                id.length);
    }

    /** Fills the id from its end, and returns where it starts. */
    private int spell(long hash, long offset) {
        int at = id.length;
        for (long rest = offset; rest > 0 || at == id.length; rest /= 10) {
            id[--at] = (byte) ('0' + rest % 10);
        }
        id[--at] = '-';
        for (int digit = 0; digit < HASH_DIGITS; digit++) {
            id[--at] = HEXADECIMAL[(int) (hash >>> (4 * digit)) & 0xF];
        }
        return at;
    }
}
