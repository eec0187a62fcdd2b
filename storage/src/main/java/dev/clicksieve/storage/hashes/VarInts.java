package dev.clicksieve.storage.hashes;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.stream.LongStream;

/** Numbers in as few bytes as they need. Each byte has seven bits, the lowest first, and the lowest of all is the sign. */
public final class VarInts {
    public static final int MOST_BYTES = 10;

    private VarInts() {}

    public static void write(ByteBuffer out, long number) {
        long rest = withSignLowest(number);
        for (; rest >>> 7 != 0; rest >>>= 7) {
            out.put((byte) (rest | 0x80));
        }
        out.put((byte) rest);
    }

    public static void write(ByteArrayOutputStream out, long... numbers) {
        ByteBuffer bytes = ByteBuffer.allocate(numbers.length * MOST_BYTES);
        LongStream.of(numbers).forEach(number -> write(bytes, number));
        out.write(bytes.array(), 0, bytes.position());
    }

    /** How many bytes {@link #write} takes for it. */
    public static int lengthOf(long number) {
        return 1 + (Long.SIZE - 1 - Long.numberOfLeadingZeros(withSignLowest(number) | 1)) / 7;
    }

    public static long read(ByteBuffer in) {
        long bits = 0;
        for (int shift = 0, next = -1; next < 0; shift += 7) {
            next = in.get();
            bits |= (next & 0x7FL) << shift;
        }
        return (bits >>> 1) ^ -(bits & 1);
    }

    /** Writes a length, and then so many bytes. */
    public static void writeBytes(ByteArrayOutputStream out, byte[] bytes) {
        write(out, bytes.length);
        out.writeBytes(bytes);
    }

    public static byte[] readBytes(ByteBuffer in) {
        byte[] bytes = new byte[(int) read(in)];
        in.get(bytes);
        return bytes;
    }

    private static long withSignLowest(long number) {
        return (number << 1) ^ (number >> 63);
    }
}
