package dev.clicksieve.adapters.file;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The little that is needed of a file system. Paths are absolute, with slashes. */
interface Volume extends Serializable {
    /**
     * A file or folder as it was at one moment.
     *
     * @param inode stays the same through a rename, where the file system has such a thing; else the path
     * @param modified in epoch nanoseconds
     */
    record Entry(String path, boolean isFolder, String inode, long size, long modified) {
        String name() {
            return path.substring(path.lastIndexOf('/') + 1);
        }

        Instant modifiedAt() {
            return Instant.ofEpochSecond(0, modified);
        }
    }

    /** Follows links. Empty if there is nothing at the path. */
    Optional<Entry> stat(String path) throws IOException;

    /** Empty if the folder does not exist. */
    List<Entry> list(String folder) throws IOException;

    /** The file's bytes as they are stored. */
    Content open(String path) throws IOException;

    /** Makes the folders above it too, all closed to other users. Closing the stream makes the bytes durable. */
    OutputStream create(String path, Access access) throws IOException;

    /** Makes the folders above the target too, closed to other users. */
    void move(String from, String to, Access access) throws IOException;

    /** The permissions of a file or folder, such as {@code rwxr-x---}. */
    String permissions(String path) throws IOException;

    /** Deletes a file, or a folder with all that is in it, if it exists. */
    void delete(String path) throws IOException;

    /** Makes a folder's entries durable. */
    default void sync(String folder) throws IOException {}

    /** Whether a program is known to have the file open for writing. */
    default boolean isBeingWritten(String path) {
        return false;
    }

    /** The file's bytes, inflated if its name ends in {@code .gz}. */
    default Content read(String path) throws IOException {
        return GzipContent.isGzip(path) ? new GzipContent(open(path)) : open(path);
    }

    static String parentOf(String path) {
        return path.substring(0, Math.max(1, path.lastIndexOf('/')));
    }

    /** A failure in a few words, without the path. */
    static String causeOf(IOException failure) {
        if (failure instanceof NoSuchFileException || failure instanceof FileNotFoundException) {
            return "no such file";
        }
        return failure instanceof AccessDeniedException
                ? "permission denied"
                : Objects.toString(failure.getMessage(), failure.toString())
                        .lines()
                        .findFirst()
                        .orElse("");
    }
}
