package dev.clicksieve.adapters.file;

import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Whatever a URI names: HDFS, an object store, a shared disk. The settings go on top of Hadoop's own files. */
final class HadoopVolume implements Volume {
    private final Map<String, String> settings;
    private transient @Nullable Configuration configuration;

    HadoopVolume(Map<String, String> settings) {
        this.settings = Map.copyOf(settings);
    }

    @Override
    public Optional<Entry> stat(String path) throws IOException {
        try {
            return Optional.of(entry(path, systemOf(path).getFileStatus(new Path(path))));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        }
    }

    @Override
    public List<Entry> list(String folder) throws IOException {
        try {
            return Arrays.stream(systemOf(folder).listStatus(new Path(folder)))
                    .map(child -> entry(folder + "/" + child.getPath().getName(), child))
                    .toList();
        } catch (FileNotFoundException e) {
            return List.of();
        }
    }

    @Override
    public Content open(String path) throws IOException {
        FSDataInputStream in = systemOf(path).open(new Path(path));
        return new Content() {
            @Override
            public int read(long offset, byte[] into, int from, int length) throws IOException {
                try {
                    if (in.getPos() != offset) {
                        in.seek(offset);
                    }
                } catch (EOFException pastTheEnd) {
                    return -1;
                }
                return in.read(into, from, length);
            }

            @Override
            public void close() throws IOException {
                in.close();
            }
        };
    }

    @Override
    public OutputStream create(String path) throws IOException {
        return systemOf(path).create(new Path(path), true);
    }

    @Override
    public void move(String from, String to) throws IOException {
        FileSystem system = systemOf(from);
        system.mkdirs(new Path(to).getParent());
        if (!system.rename(new Path(from), new Path(to))) {
            throw new IOException("cannot rename " + from);
        }
    }

    @Override
    public void delete(String path) throws IOException {
        systemOf(path).delete(new Path(path), true);
    }

    private static Entry entry(String path, FileStatus status) {
        return new Entry(
                path,
                status.isDirectory(),
                path,
                status.getLen(),
                TimeUnit.MILLISECONDS.toNanos(status.getModificationTime()));
    }

    /** Without checksum files, which other programs would leave stale when they append. */
    private FileSystem systemOf(String path) throws IOException {
        if (configuration == null) {
            Configuration loaded = new Configuration();
            settings.forEach(loaded::set);
            configuration = loaded;
        }
        try {
            FileSystem system = new Path(path).getFileSystem(configuration);
            return system instanceof ChecksumFileSystem checked ? checked.getRawFileSystem() : system;
        } catch (RuntimeException noSuchSystem) {
            throw new IOException(noSuchSystem.getMessage(), noSuchSystem);
        }
    }
}
