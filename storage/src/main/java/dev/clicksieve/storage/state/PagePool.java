package dev.clicksieve.storage.state;

import dev.clicksieve.application.port.Outage;
import dev.clicksieve.storage.disk.NamelessFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hands out pages of memory that lie off the heap, in temporary files that are mapped. A file has no name once it is
 * mapped, so no other program can change it, and it goes with the JVM. Pages that are given back are used again.
 */
final class PagePool {
    /** A page has 1,024 longs, and a file has as many pages. */
    static final int BITS = 10;

    static final int MASK = (1 << BITS) - 1;

    private static final long[] EMPTY_PAGE = new long[1 << BITS];
    private static final int FILE_BYTES = Long.BYTES << BITS << BITS;

    private final Path folder;
    private final Deque<Integer> givenBack = new ArrayDeque<>();
    private final Deque<Integer> neverUsed = new ArrayDeque<>();
    private volatile LongBuffer[] files = new LongBuffer[0];

    PagePool(Path folder) {
        this.folder = folder;
    }

    /** Returns the number of a page of zeros. Other threads need not wait while it wipes one or makes a file. */
    int take() {
        Integer used = poll(givenBack);
        if (used != null) {
            files[used >>> BITS].put((used & MASK) << BITS, EMPTY_PAGE);
            return used;
        }
        Integer page = poll(neverUsed);
        for (; page == null; page = poll(neverUsed)) {
            add(mapFile());
        }
        return page;
    }

    synchronized void giveBack(int page) {
        givenBack.push(page);
    }

    /** The files that hold all the pages taken so far. */
    LongBuffer[] files() {
        return files;
    }

    private synchronized @Nullable Integer poll(Deque<Integer> pages) {
        return pages.poll();
    }

    private synchronized void add(LongBuffer file) {
        IntStream.range(files.length << BITS, (files.length + 1) << BITS).forEach(neverUsed::add);
        files = Stream.concat(Arrays.stream(files), Stream.of(file)).toArray(LongBuffer[]::new);
    }

    /**
     * The file is written before it is mapped, because a full disk would otherwise show as a fault at some later access
     * to memory.
     */
    private LongBuffer mapFile() {
        try (FileChannel file = NamelessFile.openIn(folder, "clicksieve-limits")) {
            ByteBuffer zeros = ByteBuffer.allocate(FILE_BYTES / 32);
            while (file.position() < FILE_BYTES) {
                file.write(zeros.clear());
            }
            return file.map(FileChannel.MapMode.READ_WRITE, 0, FILE_BYTES)
                    .order(ByteOrder.nativeOrder())
                    .asLongBuffer();
        } catch (IOException e) {
            throw new DiskFull(folder, e);
        }
    }

    /** The folder takes no further file. */
    static final class DiskFull extends Outage {
        DiskFull(Path folder, IOException cause) {
            super(
                    "the limits' working tables cannot grow in " + folder + " (" + cause.getMessage()
                            + "); make room on that disk, or name another folder with -Djava.io.tmpdir",
                    cause);
        }
    }
}
