package dev.clicksieve.engine.bytes;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Bytes that are appended, with numbers in little-endian order. */
public final class GrowingBuffer {

    private ByteBuffer buffer = wrap(new byte[0]);

    /** Reads what a buffer of this class has written. */
    public static ByteBuffer wrap(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Returns a buffer that stands at the end, and has room for so many more bytes. It holds until the next call. */
    public ByteBuffer withRoom(int more) {
        if (buffer.remaining() < more) {
            buffer = wrap(new byte[Math.toIntExact((buffer.position() + more) * 2L)])
                    .put(buffer.flip());
        }
        return buffer;
    }

    public int size() {
        return buffer.position();
    }

    public byte[] toArray() {
        byte[] bytes = new byte[size()];
        buffer.get(0, bytes);
        return bytes;
    }
}
