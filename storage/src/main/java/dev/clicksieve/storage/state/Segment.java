package dev.clicksieve.storage.state;

import com.dynatrace.hash4j.hashing.Hashing;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The bytes of one segment of a {@link ChangeLog}: its id, and then entries. An entry is a key's hash, the length of
 * its value, and the value. A length of 255 or more is that byte and then four more. An entry replaces any earlier one
 * of its key, and one without a value deletes it.
 *
 * <p>The id is a hash of the entries and of the id of the segment before. So it is the segment's checksum, and it also
 * stands for the whole history up to this segment.
 */
final class Segment {
    private static final int AIMED_BYTES = 128 << 10;
    private static final int LONG_VALUE = 0xFF;

    private Segment() {}

    /** Goes through the entries of a segment. Its fields describe the current entry, whose value is a range of it. */
    static final class Entries {
        long high;
        long low;
        int from;
        int to = Long.BYTES;

        private final ByteBuffer segment;

        Entries(byte[] segment) {
            this.segment = ByteBuffer.wrap(segment);
        }

        boolean next() {
            if (to == segment.limit()) {
                return false;
            }
            high = segment.getLong(to);
            low = segment.getLong(to + Long.BYTES);
            int length = segment.get(to + 2 * Long.BYTES) & 0xFF;
            length = length == LONG_VALUE ? segment.getInt(to + 2 * Long.BYTES + 1) : length;
            to += entryBytes(length);
            from = to - length;
            return true;
        }
    }

    static int entryBytes(int valueLength) {
        return 2 * Long.BYTES + 1 + (valueLength < LONG_VALUE ? 0 : Integer.BYTES) + valueLength;
    }

    static long idOf(byte[] segment) {
        return ByteBuffer.wrap(segment).getLong();
    }

    /** Whether the segment is whole, and is the one after the segment with this id. */
    static boolean follows(long previous, byte[] segment) {
        return segment.length > Long.BYTES && idOf(segment) == idAfter(previous, segment);
    }

    private static long idAfter(long previous, byte[] segment) {
        return Hashing.komihash5_0(previous).hashBytesToLong(segment, Long.BYTES, segment.length - Long.BYTES);
    }

    /** Puts entries into as many segments as they need. */
    static final class Writer {
        private final List<byte[]> segments = new ArrayList<>();
        private ByteBuffer out;
        private long previous;

        /** @param previous the id of the log's last segment */
        Writer(long previous) {
            this(previous, 0);
        }

        /** It has room for entries of so many bytes at first. */
        Writer(long previous, long bytes) {
            this.out = ByteBuffer.allocate((int) Math.min(AIMED_BYTES, Long.BYTES + bytes))
                    .position(Long.BYTES);
            this.previous = previous;
        }

        void add(long high, long low, byte[] source, int from, int to) {
            int bytes = entryBytes(to - from);
            if (out.position() + bytes > AIMED_BYTES) {
                endSegment();
            }
            if (out.remaining() < bytes) {
                out = ByteBuffer.allocate(Math.max(out.position() + bytes, Math.min(AIMED_BYTES, 8 * out.capacity())))
                        .put(out.flip());
            }
            out.putLong(high).putLong(low).put((byte) Math.min(to - from, LONG_VALUE));
            if (to - from >= LONG_VALUE) {
                out.putInt(to - from);
            }
            out.put(source, from, to - from);
        }

        List<byte[]> finish() {
            endSegment();
            return segments;
        }

        private void endSegment() {
            if (out.position() > Long.BYTES) {
                byte[] segment = Arrays.copyOf(out.array(), out.position());
                previous = idAfter(previous, segment);
                ByteBuffer.wrap(segment).putLong(previous);
                segments.add(segment);
                out.position(Long.BYTES);
            }
        }
    }
}
