package dev.clicksieve.adapters.file;

import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NotDirectoryException;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A folder of JSON lines: {@code clicks/}, {@code blocked/} and {@code rejected/}. Tasks write below {@code _staging/},
 * and the driver renames whole files into place once their commit is in the store, after the commit's {@link Manifest}.
 */
final class FileOutput implements Output {
    private static final String MANIFEST = "manifest";

    private final OutputFolder folder;
    private final Volume volume;
    private final TimeSpan range;

    /** The number of the last commit that was published. While it is known, recovery need not list the whole folder. */
    private transient @Nullable Long newest;

    /** The oldest commit that may still have a manifest. */
    private transient long oldest;

    /** @param range the times of the clicks that are written; rejected lines are written only if it has no bounds */
    FileOutput(Volume volume, String path, TimeSpan range) {
        this.range = range;
        this.folder = new OutputFolder(volume, path);
        this.volume = volume;
    }

    private interface Step<T> {
        T run() throws IOException;
    }

    private interface Action {
        void run() throws IOException;
    }

    @Override
    public Stage stage(Commit commit, int part) {
        return new FileStage(volume, folder.attempts(commit), part, ask(folder::access), range);
    }

    @Override
    public void seal(Commit commit, List<String> receipts) {
        attempt(() -> {
            List<String> files =
                    OutputFile.in(receipts).stream().map(OutputFile::name).toList();
            Access access = folder.access();
            for (String file : files) {
                if (volume.stat(folder.attempts(commit) + "/" + file).isEmpty()) {
                    throw new UncheckedIOException(new IOException("the driver cannot see what an executor wrote to "
                            + folder.path() + "; on a cluster, all machines must share it"));
                }
                volume.move(folder.attempts(commit) + "/" + file, folder.sealed(commit) + "/" + file, access);
            }
            if (!files.isEmpty()) {
                sync(commit);
            }
        });
    }

    @Override
    public void recordMarks(Commit commit, List<String> receipts, Map<String, String> marks) {
        attempt(() -> {
            List<OutputFile> files = OutputFile.in(receipts).stream()
                    .map(file -> new OutputFile(OutputFolder.publishedName(commit, file.name()), file.stretches()))
                    .toList();
            folder.write(folder.sealed(commit) + "/" + MANIFEST, Json.write(new Manifest(commit.id(), marks, files)));
            sync(commit);
        });
    }

    @Override
    public void publish(Commit commit) {
        attempt(() -> {
            Access access = folder.access();
            List<Volume.Entry> sealed = volume.list(folder.sealed(commit)).stream()
                    .sorted(Comparator.comparing(file -> !file.name().equals(MANIFEST)))
                    .toList();
            if (newest != null && !sealed.isEmpty()) {
                newest = Math.max(newest, commit.number());
            }
            Set<String> filled = new HashSet<>();
            for (Volume.Entry file : sealed) {
                String target = file.name().equals(MANIFEST)
                        ? folder.manifest(commit.number())
                        : folder.path() + "/" + OutputFolder.publishedName(commit, file.name());
                volume.move(file.path(), target, access);
                filled.add(Volume.parentOf(target));
            }
            for (String target : filled) {
                volume.sync(target);
            }
            volume.delete(folder.sealed(commit));
            volume.delete(folder.attempts(commit));
            pruneManifests(commit.number());
        });
    }

    @Override
    public Optional<String> verify(Commit last) {
        return ask(() -> {
            if (!folder.isOf(last.history())) {
                requireEmpty();
                return Optional.empty();
            }
            boolean isThere = last.id().equals("none")
                    || volume.stat(folder.sealed(last)).isPresent()
                    || folder.manifestOf(last.number())
                            .filter(manifest -> manifest.id().equals(last.id()))
                            .isPresent();
            return isThere || volume.list(folder.manifests()).isEmpty()
                    ? Optional.empty()
                    : Optional.of(folder.path()
                            + " does not end with the store's last commit, so its lines differ from the counts;"
                            + " runs without this output, or a store that was restored twice, cause that");
        });
    }

    @Override
    public SortedMap<Long, Optional<Map<String, String>>> publishedAfter(Commit last) {
        return ask(() -> {
            SortedMap<Long, Optional<Map<String, String>>> marks = new TreeMap<>();
            for (long number :
                    folder.isOf(last.history()) ? filesAfter(last.number()).keySet() : Set.<Long>of()) {
                marks.put(number, folder.manifestOf(number).map(Manifest::marks));
            }
            return marks;
        });
    }

    @Override
    public void withdraw(Set<Long> numbers) {
        attempt(() -> {
            NavigableMap<Long, List<String>> files = folder.published();
            files.keySet().retainAll(numbers);
            delete(files);
        });
    }

    @Override
    public void withdraw(long number, Set<String> origins) {
        attempt(() -> {
            for (OutputFile file :
                    folder.manifestOf(number).map(Manifest::files).orElse(List.of())) {
                file.withdraw(origins, folder);
            }
        });
    }

    @Override
    public void recover(Commit last, BooleanSupplier stillLast) {
        attempt(() -> {
            if (!folder.isOf(last.history())) {
                requireEmpty();
                volume.delete(folder.manifests());
            }
            folder.labelWith(last.history());
            publish(last);
            List<Volume.Entry> staged = volume.list(folder.staging());
            NavigableMap<Long, List<String>> lost = filesAfter(last.number());
            if (!stillLast.getAsBoolean()) {
                throw new Outage("the store moved on while " + folder.path() + " was being put in order");
            }
            for (Volume.Entry entry : staged) {
                volume.delete(entry.path());
            }
            delete(lost);
            newest = last.number();
        });
    }

    private NavigableMap<Long, List<String>> filesAfter(long number) throws IOException {
        if (newest != null && newest <= number) {
            return new TreeMap<>();
        }
        NavigableMap<Long, List<String>> published = folder.published();
        newest = published.isEmpty() ? 0 : published.lastKey();
        oldest = Math.min(number + 1, published.isEmpty() ? Long.MAX_VALUE : published.firstKey());
        return published.tailMap(number, false);
    }

    /** Deletes the newest commits first, so that a kill leaves no gap in the sequence. */
    private void delete(NavigableMap<Long, List<String>> files) throws IOException {
        for (List<String> ofCommit : files.descendingMap().values()) {
            for (String file : ofCommit) {
                volume.delete(file);
            }
        }
    }

    /** A manifest is kept until the user has taken its files away. A few are looked at for each commit. */
    private void pruneManifests(long current) throws IOException {
        for (long end = Math.min(current, oldest + 4); oldest > 0 && oldest < end; oldest++) {
            for (OutputFile file :
                    folder.manifestOf(oldest).map(Manifest::files).orElse(List.of())) {
                if (volume.stat(folder.path() + "/" + file.name()).isPresent()) {
                    return;
                }
            }
            volume.delete(folder.manifest(oldest));
        }
    }

    /** Refuses a folder that holds the output of another history, because a reader would see lines twice. */
    private void requireEmpty() throws IOException {
        if (folder.published().values().stream()
                .flatMap(List::stream)
                .anyMatch(file -> !file.startsWith(folder.manifests()))) {
            throw new Refusal(folder.path() + " holds the output of another pipeline, or of this one before"
                    + " a reset; move it away, or name another folder");
        }
    }

    private void sync(Commit commit) throws IOException {
        volume.sync(folder.sealed(commit));
        volume.sync(folder.staging());
    }

    private void attempt(Action action) {
        var unused = ask(() -> {
            action.run();
            return true;
        });
    }

    private <T> T ask(Step<T> step) {
        try {
            return step.run();
        } catch (AccessDeniedException | NotDirectoryException | FileAlreadyExistsException e) {
            throw new Refusal("cannot write to " + folder.path() + ": it is not a folder that we may write to", e);
        } catch (IOException e) {
            throw new Outage("cannot write to " + folder.path() + ": " + Volume.causeOf(e), e);
        }
    }
}
