package dev.clicksieve.adapters.file;

import dev.clicksieve.application.port.ReferenceFile;
import io.vavr.control.Try;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A list or table file. */
record VolumeFile(Volume volume, String path, String name) implements ReferenceFile {
    @Override
    public Stamp stamp() throws IOException {
        Volume.Entry file = volume.stat(path).orElseThrow(() -> new IOException("no such file"));
        if (file.isFolder()) {
            throw new IOException("it is a folder");
        }
        // A copy that keeps the size and the time shows only in when the inode was changed.
        boolean hasInodes = volume instanceof LocalVolume
                && Path.of(path).getFileSystem().supportedFileAttributeViews().contains("unix");
        String identity = hasInodes
                ? Files.readAttributes(Path.of(path), "unix:ino,ctime").toString()
                : "";
        return new Stamp(identity, file.modifiedAt(), file.size());
    }

    @Override
    public boolean isBeingWritten() {
        return Try.of(() -> volume.stat(path))
                .getOrElse(Optional.empty())
                .filter(file -> volume.writers().of(file) == Volume.Writer.SOME)
                .isPresent();
    }

    @Override
    public InputStream open() throws IOException {
        try {
            return volume.read(path).stream(0);
        } catch (IOException e) {
            throw new IOException(Volume.causeOf(e), e);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
