package dev.clicksieve.adapters.file.mark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.clicksieve.adapters.file.volume.Compression;
import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.adapters.file.volume.Deadline;
import dev.clicksieve.adapters.file.volume.Volume;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Reads each compressed file to its end before any of its lines count, because damage shows only in the checksum at the
 * end. That happens on threads of its own, so that a backlog uses several cores, and the run can stop meanwhile.
 */
public final class VerifiedFiles implements Closeable {
    private static final int REMEMBERED = 100_000;
    private static final int BUFFER_BYTES = 256 * 1024;

    /** The decoder of an xz file may take 128 MiB, and each thread has one. */
    private static final int MOST_THREADS = 4;

    /** A damaged file is tried again after this long, because the failure may have been the disk's. */
    private static final Duration DAMAGE_HOLDS_FOR = Duration.ofHours(1);

    private final Volume volume;

    private final Cache<String, Check> byInode =
            CacheBuilder.newBuilder().maximumSize(REMEMBERED).build();

    private final ExecutorService threads = Executors.newFixedThreadPool(
            Math.min(MOST_THREADS, Runtime.getRuntime().availableProcessors()),
            new ThreadFactoryBuilder()
                    .setNameFormat("clicksieve-verifier-%d")
                    .setDaemon(true)
                    .build());

    private sealed interface Finding {}

    private record Text(long size, Period lastTimes) implements Finding {}

    private record Damage(IOException cause, long foundAtNanos) implements Finding {}

    /** The check of one state of a file. It fails if the file cannot be opened. */
    private static final class Check {
        final Volume.Version version;
        final Future<Finding> running;

        @Nullable
        Finding finding;

        Check(Volume.Version version, Future<Finding> running) {
            this.version = version;
            this.running = running;
        }

        boolean holdsFor(Volume.Entry file) {
            return version.equals(file.version())
                    && !(finding instanceof Damage damage
                            && System.nanoTime() - damage.foundAtNanos > DAMAGE_HOLDS_FOR.toNanos());
        }
    }

    public VerifiedFiles(Volume volume) {
        this.volume = volume;
    }

    /** Starts to check a file whose size will soon be asked for. */
    public void checkAhead(Volume.Entry file) {
        if (Compression.isCompressed(file.path())) {
            checkOf(file);
        }
    }

    /** Returns the size of a file's text, after checking that a compressed file is undamaged. */
    public long sizeOf(Volume.Entry file, Deadline deadline) throws IOException {
        if (!Compression.isCompressed(file.path())) {
            return file.size();
        }
        Check check = checkOf(file);
        try {
            check.finding = deadline.await(check.running);
        } catch (Deadline.Passed e) {
            throw e;
        } catch (IOException cannotOpen) {
            byInode.invalidate(file.inode());
            throw cannotOpen;
        }
        if (check.finding instanceof Damage damage) {
            throw damage.cause;
        }
        return ((Text) check.finding).size;
    }

    /** The times with which a compressed file ends, if its size has been asked for. */
    public Period lastTimesOf(Volume.Entry file) {
        Check check = byInode.getIfPresent(file.inode());
        return check != null && check.holdsFor(file) && check.finding instanceof Text text
                ? text.lastTimes
                : Period.NONE;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }

    private Check checkOf(Volume.Entry file) {
        Check known = byInode.getIfPresent(file.inode());
        if (known != null && known.holdsFor(file)) {
            return known;
        } else if (known != null) {
            known.running.cancel(true);
        }
        Check check = new Check(file.version(), threads.submit(() -> {
            try (Content content = volume.read(file)) {
                return readToTheEnd(content);
            }
        }));
        byInode.put(file.inode(), check);
        return check;
    }

    private static Finding readToTheEnd(Content content) throws InterruptedException {
        byte[] buffer = new byte[BUFFER_BYTES];
        long size = 0;
        String ending = "";
        try {
            for (int count; (count = content.read(size, buffer, 0, buffer.length)) >= 0; size += count) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                int added = Math.min(count, Period.ENDING_BYTES);
                ending = ending.substring(Math.max(0, ending.length() + added - Period.ENDING_BYTES))
                        + new String(buffer, count - added, added, ISO_8859_1);
            }
        } catch (IOException e) {
            return new Damage(e, System.nanoTime());
        }
        return new Text(size, Period.of(Period.lastTimesOf(ending)));
    }
}
