package dev.clicksieve.adapters.file;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.format.LineSink;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a gzip file into slices that carry their bytes. A task could only reach its own by inflating all before them, so the
 * driver inflates the file once, and keeps its place from batch to batch.
 */
final class PackedReader implements Closeable {

    /** A batch's inflated bytes are all in the driver's heap. */
    static final long MOST_BATCH_BYTES = 48L << 20;

    private static final int SLICE_BYTES = 256 << 10;

    private final LogNames names;
    private final Logs logs;
    private @Nullable Content content;
    private Volume.@Nullable Entry opened;
    private InputStream in = InputStream.nullInputStream();
    private long position;

    PackedReader(LogNames names, Logs logs) {
        this.names = names;
        this.logs = logs;
    }

    /** Adds slices, and moves the log's mark past each. Those that were added stay good if a later one fails. */
    void cut(Log log, long bytes, List<Slice> slices) throws IOException {
        Volume.Entry file = requireNonNull(log.file);
        if (!file.equals(opened) || position != log.mark.offset()) {
            open(log, file);
        }
        for (long end = position + bytes; position < end && log.hasMore; ) {
            long offset = position;
            ByteArrayOutputStream lines = new ByteArrayOutputStream();
            byte[] tail = next(lines, (int) Math.min(SLICE_BYTES, end - position));
            byte[] carried = lines.toByteArray();
            if (carried.length == 0) {
                logs.change(log, () -> {
                    log.mark = log.mark.finishedAt(file.size());
                    log.hasMore = false;
                });
                close();
                return;
            }
            Fingerprint first = offset > 0
                    ? log.mark.prints().get(0)
                    : Fingerprint.of(0, Arrays.copyOf(carried, Math.min(carried.length, Fingerprint.BYTES)));
            logs.change(
                    log,
                    () -> log.mark =
                            log.mark.readTo(position, List.of(first, Fingerprint.of(position - tail.length, tail))));
            slices.add(new CarriedSlice(names.shown(file.path()), log.id, offset, requireNonNull(log.layout), carried));
        }
    }

    @Override
    public void close() throws IOException {
        opened = null;
        if (content != null) {
            content.close();
            content = null;
        }
    }

    private void open(Log log, Volume.Entry file) throws IOException {
        close();
        content = names.volume.read(file.path());
        if (!log.mark.isIn(content) || !names.volume.stat(file.path()).equals(Optional.of(file))) {
            throw new Identifier.Rotating();
        }
        position = log.mark.offset();
        in = new BufferedInputStream(content.stream(position), 64 * 1024);
        opened = file;
    }

    /**
     * Takes so many bytes and the rest of their last line, of which no more is kept than shows that it is too long.
     * Returns the last bytes that were read.
     */
    private byte[] next(ByteArrayOutputStream lines, int bytes) throws IOException {
        byte[] start = in.readNBytes(bytes);
        lines.writeBytes(start);
        byte[] recent = new byte[Fingerprint.BYTES];
        long read = Math.max(0, start.length - recent.length);
        for (; read < start.length; read++) {
            recent[(int) (read % recent.length)] = start[(int) read];
        }
        for (int value = start.length == 0 ? -1 : start[start.length - 1] & 0xFF; value != '\n' && value >= 0; ) {
            value = in.read();
            if (value >= 0) {
                recent[(int) (read++ % recent.length)] = (byte) value;
                if (read <= start.length + LineSink.MAX_LINE_BYTES + 2L) {
                    lines.write(value);
                }
            }
        }
        position += read;
        byte[] tail = new byte[(int) Math.min(read, recent.length)];
        for (int i = 0; i < tail.length; i++) {
            tail[i] = recent[(int) ((read - tail.length + i) % recent.length)];
        }
        return tail;
    }
}
