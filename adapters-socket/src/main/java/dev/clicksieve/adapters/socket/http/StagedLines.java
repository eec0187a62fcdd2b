package dev.clicksieve.adapters.socket.http;

import dev.clicksieve.adapters.socket.intake.LineBuffer;
import dev.clicksieve.adapters.socket.spool.Spool;
import dev.clicksieve.adapters.socket.spool.SpoolFiles;
import io.vavr.control.Try;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** A request's lines, until it is known to be whole. Without room in the heap, they wait in a nameless file. */
final class StagedLines implements AutoCloseable {
    private static final int MOST_HEAP_BYTES = 1 << 20;

    private final Spool spool;
    private final Share share;
    private final Share shareOfHeap;
    private final LineBuffer inHeap = new LineBuffer();
    private @Nullable FileChannel file;
    private int length;

    StagedLines(Spool spool, Semaphore freeBytes, Semaphore freeInHeap) {
        this.spool = spool;
        this.share = new Share(freeBytes);
        this.shareOfHeap = new Share(freeInHeap);
    }

    /** @param lines backed by an array */
    void add(ByteBuffer lines) throws RequestRefused {
        int grown = length + lines.remaining();
        share.growTo(grown);
        if (file == null && grown <= MOST_HEAP_BYTES && shareOfHeap.tryToGrowTo(grown)) {
            inHeap.write(lines.array(), lines.arrayOffset() + lines.position(), lines.remaining());
        } else {
            try {
                if (file == null) {
                    file = spool.files().openScratchFile();
                    SpoolFiles.write(file, 0, inHeap.lines());
                }
                SpoolFiles.write(file, length, lines);
            } catch (IOException e) {
                throw unwritable(e);
            }
        }
        length = grown;
    }

    /** The result may be used only until this is closed. */
    ByteBuffer all() throws RequestRefused {
        try {
            return file == null ? inHeap.lines() : file.map(FileChannel.MapMode.READ_ONLY, 0, length);
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    @Override
    public void close() {
        FileChannel scratch = file;
        if (scratch != null) {
            // A mapped file would keep its space until the next garbage collection.
            var unused = Try.withResources(() -> scratch).of(open -> open.truncate(0));
        }
        share.close();
        shareOfHeap.close();
    }

    private RequestRefused unwritable(IOException cause) {
        spool.reportFailedWrite(cause);
        return RequestRefused.forNow("The spool's disk cannot be written.");
    }
}
