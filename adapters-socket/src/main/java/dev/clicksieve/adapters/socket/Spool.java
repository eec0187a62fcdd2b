package dev.clicksieve.adapters.socket;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.domain.format.LineSink;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;

/** An append-only log of whole lines. Receivers append from many threads; one planner syncs and reads. */
final class Spool implements Closeable {
    private static final long SEGMENT_BYTES = 64L << 20;
    private static final long RETRY_MILLIS = 200;

    private final SpoolFolder folder;
    private final SocketSource.Caps caps;
    private final NavigableMap<Long, Long> lengths;
    private FileChannel tail;
    private ArrivalLog arrivals;
    private long committed;
    private long synced = -1;
    private boolean closing;
    private String trouble = "";

    Spool(SpoolFolder folder, SocketSource.Caps caps) throws IOException {
        this.folder = folder;
        this.caps = caps;
        lengths = folder.files.segments();
        if (lengths.isEmpty()) {
            lengths.put(0L, 0L);
        }
        tail = folder.open(folder.files.segment(lengths.lastKey()));
        arrivals = new ArrivalLog(folder.open(folder.files.arrivals(lengths.lastKey())), end());
        ByteBuffer last = ByteBuffer.allocate(1);
        if (tail.size() > 0 && tail.read(last, tail.size() - 1) == 1 && last.get(0) != '\n') {
            write(ByteBuffer.wrap(new byte[] {LineSink.CUT_SHORT, '\n'}));
        }
    }

    synchronized long start() {
        return lengths.firstKey();
    }

    /** Why nothing more is being taken in, if so. */
    synchronized Optional<String> trouble() {
        return Optional.of(trouble).filter(words -> !words.isEmpty());
    }

    /** Waits for as long as the spool or the disk is full, which stops the caller reading from its sender. */
    synchronized void append(byte[] lines, int length) throws InterruptedException {
        while (true) {
            try {
                if (end() - committed < caps.waitingBytes() || closing) {
                    if (lengths.lastEntry().getValue() >= Math.min(SEGMENT_BYTES, caps.waitingBytes())) {
                        roll(end());
                    }
                    arrivals.note(end(), System.currentTimeMillis());
                    write(ByteBuffer.wrap(lines, 0, length));
                    trouble = "";
                    return;
                }
                trouble = folder + " is full, so senders have to wait";
            } catch (IOException e) {
                trouble = "cannot write to " + folder + " (" + e.getMessage() + "), so senders have to wait";
                freeAllThatIsCommitted();
                if (closing) {
                    return;
                }
            }
            wait(RETRY_MILLIS);
        }
    }

    /** Makes all that was appended durable, and returns where it ends. Appending goes on meanwhile. */
    long sync() throws IOException {
        long end;
        long start;
        synchronized (this) {
            end = end();
            start = lengths.lastKey();
        }
        if (end > synced) {
            for (Path file : List.of(folder.files.arrivals(start), folder.files.segment(start))) {
                try (FileChannel written = FileChannel.open(file)) {
                    written.force(false);
                }
            }
            synced = end;
        }
        return end;
    }

    /** The first offset, from this one on, that holds a byte. Offsets have holes only where a disk lost data. */
    synchronized long pastHole(long offset) {
        long start = requireNonNull(lengths.floorKey(offset));
        Long next = lengths.higherKey(offset);
        return offset >= start + requireNonNull(lengths.get(start)) && next != null ? pastHole(next) : offset;
    }

    /** Reads whole lines of one segment from this offset on. It reads about this many bytes, and none past the end. */
    byte[] read(long offset, long bytes, long end) throws IOException {
        Map.Entry<Long, Long> segment;
        synchronized (this) {
            segment = requireNonNull(lengths.floorEntry(offset));
        }
        return folder.files.lines(
                segment.getKey(), offset, bytes, Math.min(end, segment.getKey() + segment.getValue()));
    }

    /** When the lines in {@code [from, to)}, which lie in one segment, arrived. */
    List<CarriedSlice.Arrival> arrivals(long from, long to) throws IOException {
        long start;
        synchronized (this) {
            start = requireNonNull(lengths.floorKey(from));
        }
        return ArrivalLog.between(folder.files.arrivals(start), from, to);
    }

    /** Whether every byte of {@code [from, to)} is still there. */
    synchronized boolean holds(long from, long to) {
        long at = from;
        for (Map.Entry<Long, Long> segment : lengths.entrySet()) {
            at = segment.getKey() <= at ? Math.max(at, segment.getKey() + segment.getValue()) : at;
        }
        return at >= to;
    }

    /**
     * Notes that the store holds everything before this offset. The offset may go back, or lie past what the disk has
     * kept.
     */
    synchronized void committed(long offset) throws IOException {
        if (offset > end()) {
            roll(offset);
        }
        committed = offset;
        trim(caps.keptBytes());
        notifyAll();
    }

    /** Lets the receivers write their last lines, even if the spool is full. */
    synchronized void startClosing() {
        closing = true;
        notifyAll();
    }

    @Override
    public synchronized void close() throws IOException {
        try (folder;
                ArrivalLog times = arrivals;
                FileChannel last = tail) {
            last.force(false);
        }
    }

    private long end() {
        return lengths.lastKey() + lengths.lastEntry().getValue();
    }

    private void write(ByteBuffer lines) throws IOException {
        long length = lengths.lastEntry().getValue();
        try {
            while (lines.hasRemaining()) {
                tail.write(lines, length + lines.position());
            }
        } catch (IOException e) {
            tail.truncate(length);
            throw e;
        }
        lengths.put(lengths.lastKey(), length + lines.limit());
    }

    private void roll(long start) throws IOException {
        tail.force(false);
        ArrivalLog nextArrivals = new ArrivalLog(folder.open(folder.files.arrivals(start)), start);
        FileChannel next;
        try {
            next = folder.open(folder.files.segment(start));
        } catch (IOException e) {
            nextArrivals.close();
            throw e;
        }
        try (FileChannel full = tail;
                ArrivalLog fullArrivals = arrivals) {
            tail = next;
            arrivals = nextArrivals;
            lengths.put(start, 0L);
        }
    }

    /** On a full disk, new lines matter more than old ones that are kept just in case. */
    private void freeAllThatIsCommitted() {
        try {
            if (committed == end() && end() > lengths.lastKey()) {
                roll(end());
            }
        } catch (IOException ignored) {
            // Then only the earlier segments can go.
        }
        trim(0);
    }

    /** Deletes the oldest segments, but keeps this many committed bytes in case the store loses its last commits. */
    private void trim(long keptBytes) {
        while (lengths.size() > 1
                && requireNonNull(lengths.higherKey(start())) <= committed - keptBytes
                && folder.delete(start())) {
            lengths.pollFirstEntry();
        }
    }
}
