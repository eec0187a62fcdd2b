package dev.clicksieve.adapters.file;

import dev.clicksieve.domain.format.LineSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** Whole lines that the driver reads itself, to be carried to an executor in a slice. */
final class CarriedLines {

    static final int SLICE_BYTES = 256 << 10;

    private final ByteArrayOutputStream lines = new ByteArrayOutputStream();
    private final byte[] recent = new byte[Fingerprint.BYTES];
    private long read;

    /**
     * Reads the wanted number of bytes and then the rest of their last line, but never goes past the limit. Of a line
     * that is too long, it keeps only enough to show that. It also shortens a long run of NUL bytes.
     */
    CarriedLines(InputStream in, int bytes, long limit) throws IOException {
        byte[] start = in.readNBytes(bytes);
        lines.writeBytes(start);
        for (read = Math.max(0, start.length - recent.length); read < start.length; read++) {
            recent[(int) (read % recent.length)] = start[(int) read];
        }
        int nuls = 0;
        for (int value = start.length == 0 ? -1 : start[start.length - 1] & 0xFF;
                value != '\n' && value >= 0 && read < limit; ) {
            value = in.read();
            if (value >= 0) {
                recent[(int) (read++ % recent.length)] = (byte) value;
                nuls = value == 0 ? Math.min(nuls + 1, 2) : 0;
                if (nuls < 2 && lines.size() < start.length + LineSink.MOST_KEPT_BYTES) {
                    lines.write(value);
                }
            }
        }
    }

    byte[] bytes() {
        return lines.toByteArray();
    }

    /** How many bytes were taken from the stream. */
    long read() {
        return read;
    }

    /** The fingerprint of the last bytes that were read, which end at this offset. */
    Fingerprint lastFingerprint(long end) {
        byte[] tail = new byte[(int) Math.min(read, recent.length)];
        for (int i = 0; i < tail.length; i++) {
            tail[i] = recent[(int) ((read - tail.length + i) % recent.length)];
        }
        return Fingerprint.last(end - tail.length, tail);
    }
}
