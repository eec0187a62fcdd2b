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
import org.apache.hadoop.fs.UnsupportedFileSystemException;
import org.apache.hadoop.fs.permission.FsPermission;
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
    public OutputStream create(String path, Access access) throws IOException {
        createFolder(systemOf(path), new Path(path).getParent(), access);
        return FileSystem.create(systemOf(path), new Path(path), FsPermission.valueOf("-" + access.ofFiles));
    }

    @Override
    public String permissions(String path) throws IOException {
        return systemOf(path).getFileStatus(new Path(path)).getPermission().toString();
    }

    @Override
    public void move(String from, String to, Access access) throws IOException {
        FileSystem system = systemOf(from);
        createFolder(system, new Path(to).getParent(), access);
        if (!system.rename(new Path(from), new Path(to))) {
            throw new IOException("cannot rename " + from);
        }
    }

    @Override
    public void delete(String path) throws IOException {
        systemOf(path).delete(new Path(path), true);
    }

    /** Hadoop gives the permissions only to the last folder that it makes, so each is made by itself. */
    private static void createFolder(FileSystem system, Path folder, Access access) throws IOException {
        if (!system.exists(folder)) {
            createFolder(system, folder.getParent(), access);
            FileSystem.mkdirs(system, folder, FsPermission.valueOf("d" + access.ofFolders));
        }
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
        } catch (UnsupportedFileSystemException | NoClassDefFoundError e) {
            throw lacksJars(path, e);
        } catch (RuntimeException e) {
            throw e.getCause() instanceof ClassNotFoundException
                    ? lacksJars(path, e)
                    : new IOException(e.getMessage(), e);
        }
    }

    private static IOException lacksJars(String path, Throwable cause) {
        return new IOException(
                "the jars for " + path.split(":", 2)[0] + ":// are missing (for s3a, hadoop-aws and its AWS SDK);"
                        + " name them in CLICKSIEVE_CLASSPATH, or give them to spark-submit with --jars",
                cause);
    }
}
