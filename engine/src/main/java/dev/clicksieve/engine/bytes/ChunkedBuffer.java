package dev.clicksieve.engine.bytes;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Records that are appended, each whole in one chunk. Unlike a {@link GrowingBuffer} it never copies, which spares the
 * collector when the records live for a whole batch. The chunks grow, so that a few records take little memory.
 */
public final class ChunkedBuffer {
    private static final int MOST_CHUNK_BYTES = 32 * 1024;

    private final List<ByteBuffer> chunks = new ArrayList<>();
    private ByteBuffer last = GrowingBuffer.wrap(new byte[0]);
    private long bytesBeforeLast;

    /** Returns a buffer that stands at the end, and has room for so many more bytes. The caller writes one whole record into it. */
    public ByteBuffer withRoom(int more) {
        if (last.remaining() < more) {
            bytesBeforeLast += last.position();
            last = GrowingBuffer.wrap(new byte[Math.max(more, (int) Math.min(MOST_CHUNK_BYTES, bytesBeforeLast))]);
            chunks.add(last);
        }
        return last;
    }

    public long size() {
        return bytesBeforeLast + last.position();
    }

    public byte[][] chunks() {
        return chunks.stream().map(ByteBuffer::array).toArray(byte[][]::new);
    }

    /** Where the records of each chunk end. */
    public int[] ends() {
        return chunks.stream().mapToInt(ByteBuffer::position).toArray();
    }
}
