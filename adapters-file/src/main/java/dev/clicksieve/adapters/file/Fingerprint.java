package dev.clicksieve.adapters.file;

import java.io.IOException;
import java.io.Serializable;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/** Sixty-four bits that stand for the bytes {@code [from, to)} of a file. */
record Fingerprint(long from, long to, long bits) implements Serializable {
    static final int BYTES = 1024;

    static Fingerprint of(long from, byte[] bytes) {
        CRC32 one = new CRC32();
        CRC32C other = new CRC32C();
        one.update(bytes);
        other.update(bytes);
        return new Fingerprint(from, from + bytes.length, one.getValue() << 32 | other.getValue());
    }

    /** Of the bytes that lead up to an offset. */
    static Fingerprint before(long offset, Content content) throws IOException {
        long from = Math.max(0, offset - BYTES);
        return of(from, content.read(from, (int) (offset - from)));
    }

    static Fingerprint parse(String text) {
        String[] parts = text.split(":", 3);
        return new Fingerprint(
                Long.parseLong(parts[0]), Long.parseLong(parts[1]), Long.parseUnsignedLong(parts[2], 16));
    }

    boolean isIn(Content content) throws IOException {
        return equals(of(from, content.read(from, (int) (to - from))));
    }

    @Override
    public String toString() {
        return from + ":" + to + ":" + Long.toHexString(bits);
    }
}
