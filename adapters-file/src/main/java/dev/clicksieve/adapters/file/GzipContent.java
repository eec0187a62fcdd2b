package dev.clicksieve.adapters.file;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/** The inflated bytes of a gzip file. Reading on is cheap; going back starts again from the beginning. */
final class GzipContent implements Content {
    private static final int BUFFER_BYTES = 64 * 1024;

    private final Content stored;
    private InputStream inflated = InputStream.nullInputStream();
    private long position = Long.MAX_VALUE;
    private boolean cutShort;

    GzipContent(Content stored) {
        this.stored = stored;
    }

    static boolean isGzip(String path) {
        return path.toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    @Override
    public int read(long offset, byte[] into, int from, int length) throws IOException {
        try {
            if (offset < position) {
                restart();
            }
            for (byte[] skipped = new byte[offset > position ? BUFFER_BYTES : 0]; position < offset; ) {
                if (next(skipped, 0, (int) Math.min(skipped.length, offset - position)) < 0) {
                    return -1;
                }
            }
            return next(into, from, length);
        } catch (EOFException e) {
            cutShort = true;
            return -1;
        }
    }

    @Override
    public boolean isCutShort() {
        return cutShort;
    }

    @Override
    public void close() throws IOException {
        try (stored) {
            inflated.close();
        }
    }

    private int next(byte[] into, int from, int length) throws IOException {
        int count = inflated.read(into, from, length);
        position += Math.max(0, count);
        return count;
    }

    private void restart() throws IOException {
        inflated.close();
        cutShort = false;
        position = Long.MAX_VALUE;
        inflated = new GZIPInputStream(
                new FilterInputStream(stored.stream(0)) {
                    @Override
                    public void close() {}
                },
                BUFFER_BYTES);
        position = 0;
    }
}
