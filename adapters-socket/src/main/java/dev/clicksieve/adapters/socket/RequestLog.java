package dev.clicksieve.adapters.socket;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.ObjLongConsumer;
import java.util.zip.CRC32C;

/**
 * The HTTP requests whose lines make up one spool segment. Each entry has a request's length, the checksum of its lines, its key, and its time of arrival in epoch milliseconds. After a crash, a request exists only if both its entry and all its lines do, so that its sender's retry is counted exactly once.
 */
final class RequestLog implements Closeable {
    private static final int ENTRY_BYTES = 2 * Integer.BYTES + 3 * Long.BYTES;

    private final FileChannel file;
    private long entries;

    /** Opens the log for appending. It cuts both files back to the last request that is whole. A kill leaves at most lines without an entry, so if entries are cut too, the lines are set aside first. */
    RequestLog(FileChannel file, FileChannel segment, SpoolFolder folder) throws IOException {
        this.file = file;
        long end = 0;
        for (long whole = file.size() / ENTRY_BYTES; entries < whole; entries++) {
            ByteBuffer entry = ByteBuffer.wrap(SpoolFiles.read(file, entries * ENTRY_BYTES, ENTRY_BYTES));
            int length = entry.getInt();
            if (length <= 0
                    || end + length > segment.size()
                    || checksumOf(SpoolFiles.read(segment, end, length), length) != entry.getInt()) {
                break;
            }
            end += length;
        }
        if (entries < file.size() / ENTRY_BYTES) {
            folder.setAside(segment, end);
        }
        file.truncate(entries * ENTRY_BYTES);
        segment.truncate(end);
    }

    /** Visits the key of each request in a log that has one, with its time of arrival. */
    static void forEachKey(Path path, ObjLongConsumer<RequestKey> visitor) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(path))) {
            for (byte[] bytes = in.readNBytes(ENTRY_BYTES);
                    bytes.length == ENTRY_BYTES;
                    bytes = in.readNBytes(ENTRY_BYTES)) {
                ByteBuffer entry = ByteBuffer.wrap(bytes).position(2 * Integer.BYTES);
                RequestKey key = new RequestKey(entry.getLong(), entry.getLong());
                if (!key.equals(RequestKey.NONE)) {
                    visitor.accept(key, entry.getLong());
                }
            }
        }
    }

    /** Is called once the lines are in the segment. An entry that it writes only in part is overwritten by the next. */
    void note(byte[] lines, int length, RequestKey key, long millis) throws IOException {
        ByteBuffer entry = ByteBuffer.allocate(ENTRY_BYTES)
                .putInt(length)
                .putInt(checksumOf(lines, length))
                .putLong(key.high())
                .putLong(key.low())
                .putLong(millis)
                .flip();
        while (entry.hasRemaining()) {
            file.write(entry, entries * ENTRY_BYTES + entry.position());
        }
        entries++;
    }

    void force() throws IOException {
        file.force(false);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }

    private static int checksumOf(byte[] lines, int length) {
        CRC32C checksum = new CRC32C();
        checksum.update(lines, 0, length);
        return (int) checksum.getValue();
    }
}
