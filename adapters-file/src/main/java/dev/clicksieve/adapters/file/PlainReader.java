package dev.clicksieve.adapters.file;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.text.Bytes;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Cuts the unread part of a plain file into slices at line ends, reading only around the cuts. */
final class PlainReader {
    private static final int STEP = 4096;
    private static final Duration REST = Duration.ofMillis(500);

    private final LogNames names;
    private final Logs logs;
    private final boolean takesLastLine;

    PlainReader(LogNames names, Logs logs, boolean takesLastLine) {
        this.names = names;
        this.logs = logs;
        this.takesLastLine = takesLastLine;
    }

    /** Moves the log's mark past the slices that it returns. */
    List<Slice> cut(Log log, long bytes, long sliceBytes) throws IOException {
        FileMark mark = log.mark;
        long size = requireNonNull(log.file).size();
        try (Content content = names.volume.open(mark.path())) {
            Fingerprint first = Fingerprint.before(Math.min(size, Fingerprint.BYTES), content);
            boolean takesAll = takesLastLine && isAtRest(requireNonNull(log.file));
            long whole = takesAll
                    ? size
                    : lastLineEnd(content, Math.max(mark.offset(), log.searchedTo), size, mark.offset());
            List<Slice> slices = new ArrayList<>();
            long offset = mark.offset();
            for (long end = Math.min(whole, offset + bytes); offset < end; ) {
                long to = nextLineEnd(content, Math.min(end, offset + sliceBytes) - 1, whole);
                List<Fingerprint> ends = List.of(first, Fingerprint.before(to, content));
                slices.add(new FileSlice(
                        names.volume,
                        mark.path(),
                        names.shown(mark.path()),
                        log.id,
                        offset,
                        to - offset,
                        requireNonNull(log.layout),
                        ends));
                offset = to;
            }
            FileMark moved = slices.isEmpty() ? mark : mark.readTo(offset, content);
            boolean isSameFile = names.volume
                    .stat(mark.path())
                    .filter(now -> now.inode().equals(mark.inode()) && now.size() >= size)
                    .isPresent();
            if (!isSameFile || !mark.isIn(content) || !first.isIn(content)) {
                throw new Identifier.Rotating();
            }
            logs.change(log, () -> {
                log.mark = moved;
                log.hasMore = moved.offset() < (takesLastLine ? size : whole);
                log.searchedTo = log.hasMore ? 0 : size;
            });
            return slices;
        }
    }

    /** A last line without a line end may be one that its writer is in the middle of. */
    private boolean isAtRest(Volume.Entry file) throws IOException {
        return Duration.between(file.modifiedAt(), Instant.now()).abs().compareTo(REST) > 0
                && names.volume.stat(file.path()).equals(Optional.of(file));
    }

    /** The offset after the last line end in {@code [from, to)}, if there is one. */
    private static long lastLineEnd(Content content, long from, long to, long otherwise) throws IOException {
        for (long end = to; end > from; end -= STEP) {
            long start = Math.max(from, end - STEP);
            byte[] bytes = content.read(start, (int) (end - start));
            for (int i = bytes.length - 1; i >= 0; i--) {
                if (bytes[i] == '\n') {
                    return start + i + 1;
                }
            }
        }
        return otherwise;
    }

    /** The offset after the first line end in {@code [from, to)}, or else {@code to}. */
    private static long nextLineEnd(Content content, long from, long to) throws IOException {
        for (long start = from; start < to; start += STEP) {
            byte[] bytes = content.read(start, (int) Math.min(STEP, to - start));
            int lineEnd = Bytes.find(bytes, 0, bytes.length, '\n');
            if (lineEnd < bytes.length) {
                return start + lineEnd + 1;
            }
        }
        return to;
    }
}
