package dev.clicksieve.storage.state;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** A number in up to eight bytes, the lowest first. */
final class LittleEndian {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private LittleEndian() {}

    static long read(byte[] source, int from, int to) {
        if (to > from && source.length - from >= Long.BYTES) {
            return (long) LONGS.get(source, from) & (-1L >>> (Long.SIZE - Byte.SIZE * (to - from)));
        }
        long number = 0;
        for (int at = to - 1; at >= from; at--) {
            number = number << Byte.SIZE | (source[at] & 0xFF);
        }
        return number;
    }

    static void write(long number, byte[] target, int from, int to) {
        for (int at = from; at < to; at++) {
            target[at] = (byte) (number >>> (Byte.SIZE * (at - from)));
        }
    }

    /** The fewest bytes that hold a number. */
    static int lengthOf(long number) {
        return Long.BYTES - Long.numberOfLeadingZeros(number) / Byte.SIZE;
    }
}
