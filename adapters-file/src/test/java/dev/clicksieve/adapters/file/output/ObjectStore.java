package dev.clicksieve.adapters.file.output;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import dev.clicksieve.adapters.file.volume.Access;
import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.adapters.file.volume.LocalVolume;
import dev.clicksieve.adapters.file.volume.Volume;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A local folder that behaves as S3 does: a move is a copy and a deletion, and a folder goes a file at a time. */
final class ObjectStore implements Volume {
    /** The write with this number, and all after it, fail. */
    volatile int killedAt = Integer.MAX_VALUE;

    /** Tells the files that there is no room for. */
    volatile Predicate<Integer> isTooLarge = bytes -> false;

    /** Is told of each path that has been found. */
    volatile Consumer<String> afterStat = path -> {};

    int writes;

    private final Volume local = new LocalVolume();

    @Override
    public Optional<Entry> stat(String path) throws IOException {
        Optional<Entry> found = local.stat(path);
        found.ifPresent(entry -> afterStat.accept(path));
        return found;
    }

    @Override
    public List<Entry> list(String folder) throws IOException {
        return local.list(folder);
    }

    @Override
    public Content open(String path) throws IOException {
        return local.open(path);
    }

    @Override
    public OutputStream create(String path, Access access) {
        return new ByteArrayOutputStream() {
            @Override
            public void close() throws IOException {
                if (isTooLarge.test(size())) {
                    throw new IOException("No space left on device");
                }
                Files.write(written(path), toByteArray());
            }
        };
    }

    @Override
    public void move(String from, String to, Access access) throws IOException {
        if (Files.isDirectory(Path.of(from))) {
            throw new IllegalArgumentException(from + " is no object");
        }
        Files.copy(Path.of(from), written(to), REPLACE_EXISTING);
        delete(from);
    }

    @Override
    public String permissions(String path) throws IOException {
        return local.permissions(path);
    }

    @Override
    public void delete(String path) throws IOException {
        for (Entry child : Files.isDirectory(Path.of(path)) ? list(path) : List.<Entry>of()) {
            delete(child.path());
        }
        if (Files.exists(Path.of(path))) {
            Files.delete(written(path));
        }
    }

    @Override
    public Writers writers() {
        return local.writers();
    }

    @Override
    public boolean datesEachWrite() {
        return false;
    }

    private Path written(String path) throws IOException {
        if (writes++ >= killedAt) {
            throw new IOException("killed");
        }
        return Files.createDirectories(Path.of(path).getParent()).resolve(path);
    }
}
