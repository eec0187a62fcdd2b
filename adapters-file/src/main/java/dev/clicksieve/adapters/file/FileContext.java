package dev.clicksieve.adapters.file;

import dev.clicksieve.application.port.Reading;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** What the parts of a file source share. It is kept when a batch is dropped. */
record FileContext(
        LogNames names,
        Reading reading,
        FileNotices notices,
        OpenLogs open,
        Checksums checksums,
        IdlePolicy idlePolicy,
        Folders folders,
        Deadline deadline)
        implements Closeable {
    static FileContext of(LogNames names, Reading reading) {
        return new FileContext(
                names,
                reading,
                new FileNotices(names),
                new OpenLogs(names.volume),
                new Checksums(names.volume),
                new IdlePolicy(names.volume, reading.drains()),
                new Folders(names.volume),
                new Deadline());
    }

    Volume volume() {
        return names.volume;
    }

    /** The size of a file's text. A compressed file is read to its end first. */
    long verifiedSize(Volume.Entry file) throws IOException {
        return checksums.sizeOf(file, deadline);
    }

    Optional<FileHead> fileHead(Volume.Entry file, Content content, long searchFrom) throws IOException {
        return FileHead.of(
                content,
                searchFrom,
                names.shown(file.path()),
                reading.pipeline(),
                reading.drains() || Compression.isCompressed(file.path()));
    }

    @Override
    public void close() throws IOException {
        try (open) {
            checksums.close();
        }
    }
}
