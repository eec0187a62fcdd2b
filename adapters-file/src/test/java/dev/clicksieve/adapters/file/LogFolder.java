package dev.clicksieve.adapters.file;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;

/** What loggers and logrotate do to a folder. Files are dated back, in order, so that none has to be waited for. */
final class LogFolder {
    private final Path folder;
    private long time = System.currentTimeMillis() - 3_600_000;

    LogFolder(Path folder) {
        this.folder = folder;
    }

    void append(String name, List<String> lines) throws IOException {
        append(name, lines.stream().map(line -> line + "\n").collect(Collectors.joining()));
    }

    void append(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        dated(Files.writeString(folder.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND));
    }

    void rename(String from, String to) throws IOException {
        Files.move(folder.resolve(from), folder.resolve(to));
    }

    void copy(String from, String to) throws IOException {
        dated(Files.copy(folder.resolve(from), folder.resolve(to), StandardCopyOption.REPLACE_EXISTING));
    }

    void truncate(String name, int bytes) throws IOException {
        dated(Files.write(folder.resolve(name), Arrays.copyOf(Files.readAllBytes(folder.resolve(name)), bytes)));
    }

    /** Leaves the plain file, as gzip does until it has finished. */
    void pack(String name) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve(name + ".gz")))) {
            Files.copy(folder.resolve(name), out);
        }
        Files.setLastModifiedTime(folder.resolve(name + ".gz"), Files.getLastModifiedTime(folder.resolve(name)));
    }

    void delete(String name) throws IOException {
        Files.delete(folder.resolve(name));
    }

    private void dated(Path file) throws IOException {
        Files.setLastModifiedTime(file, FileTime.fromMillis(time += 10));
    }
}
