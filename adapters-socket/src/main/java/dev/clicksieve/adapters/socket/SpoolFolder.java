package dev.clicksieve.adapters.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.text.Shown;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/** A spool's folder, held by one process at a time. Each segment is a file named after the offset at which it starts. */
final class SpoolFolder implements Closeable {
    private static final int FORMAT = 1;
    private static final String SUFFIX = ".log";

    private final Path folder;
    private final FileChannel identity;
    private final String id;

    SpoolFolder(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        identity = FileChannel.open(
                folder.resolve("spool"), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        try {
            lock();
            id = identify();
        } catch (IOException | RuntimeException e) {
            identity.close();
            throw e;
        }
    }

    /** Random, so that the position in a spool that was deleted is never applied to its successor. */
    String id() {
        return id;
    }

    Path segment(long start) {
        return folder.resolve(String.format(Locale.ROOT, "%019d", start) + SUFFIX);
    }

    /** The length of each segment, by its start. */
    NavigableMap<Long, Long> segments() throws IOException {
        NavigableMap<Long, Long> segments = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (name.matches("\\d{19}\\" + SUFFIX)) {
                    segments.put(Long.parseLong(name.replace(SUFFIX, "")), Files.size(file));
                }
            }
        }
        return segments;
    }

    /** Opens a segment for writing, and makes its name durable. */
    FileChannel open(long start) throws IOException {
        FileChannel segment = FileChannel.open(
                segment(start), StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
        try (FileChannel entries = FileChannel.open(folder)) {
            entries.force(true);
        } catch (IOException e) {
            segment.close();
            throw e;
        }
        return segment;
    }

    @Override
    public void close() throws IOException {
        identity.close();
    }

    @Override
    public String toString() {
        return "the spool " + folder;
    }

    private void lock() throws IOException {
        try {
            if (identity.tryLock() == null) {
                throw new OverlappingFileLockException();
            }
        } catch (OverlappingFileLockException e) {
            throw new Refusal(this + " is in use by another run", e);
        }
    }

    private String identify() throws IOException {
        if (identity.size() == 0 && segments().isEmpty()) {
            identity.write(ByteBuffer.wrap((FORMAT + " " + UUID.randomUUID() + "\n").getBytes(UTF_8)), 0);
            identity.force(true);
        }
        ByteBuffer bytes = ByteBuffer.allocate(100);
        identity.read(bytes, 0);
        String[] words = UTF_8.decode(bytes.flip()).toString().strip().split(" ", 2);
        if (words.length < 2 || !words[0].equals(String.valueOf(FORMAT))) {
            throw new Refusal(
                    this + " has format " + Shown.quoted(words[0]) + " and this Clicksieve reads format " + FORMAT);
        }
        return words[1];
    }
}
