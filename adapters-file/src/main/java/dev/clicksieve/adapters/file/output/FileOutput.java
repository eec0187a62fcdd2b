package dev.clicksieve.adapters.file.output;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.clicksieve.adapters.file.upgrade.EarlierOutput;
import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import io.vavr.control.Try;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NotDirectoryException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A folder of lines: {@code clicks/}, {@code blocked/} and {@code rejected/}. Tasks write their files below
 * {@code _pending/}, where those of a commit wait until the {@link Roller} publishes several commits in the background. No
 * step needs an atomic rename.
 */
public final class FileOutput implements Output {

    private static final ThreadFactory ROLLERS = new ThreadFactoryBuilder()
            .setNameFormat("clicksieve-roller")
            .setDaemon(true)
            .build();

    private final OutputFolder folder;
    private final Volume volume;
    private final TimeSpan range;
    private final Duration rollEvery;

    /** The last commit of the folder. While it is known, recovery need not list the folder. */
    private transient @Nullable Commit newest;

    /** When the pending commits are due, by {@link System#nanoTime}, or null if there are none. */
    private transient @Nullable Long dueAt;

    private transient long pendingBytes;

    private transient @Nullable ManifestPruner pruner;
    private transient boolean isUpgraded;

    /** The last roll that was started in the background. It tells whether it has succeeded. */
    private transient @Nullable CompletableFuture<Boolean> rolling;

    /** @param range the times of the clicks that are written; rejected lines are written only if it has no bounds */
    public FileOutput(Volume volume, String path, FileFormat format, Duration rollEvery, TimeSpan range) {
        this.folder = new OutputFolder(volume, path, format);
        this.volume = volume;
        this.rollEvery = rollEvery;
        this.range = range;
    }

    private interface Step<T> {
        T run() throws IOException;
    }

    private interface Action {
        void run() throws IOException;
    }

    @Override
    public Stage stage(Commit commit, int part) {
        return ask(() -> new FileStage(folder, commit, part, range));
    }

    @Override
    public void seal(Commit commit, List<String> receipts) {
        attempt(() -> {
            for (StagedFile file : StagedFile.in(receipts)) {
                if (volume.stat(folder.pending(commit.number(), commit.id()) + "/" + file.name())
                        .isEmpty()) {
                    throw new UncheckedIOException(new IOException("the driver cannot see what an executor wrote to "
                            + folder.path() + "; on a cluster, all machines must share it"));
                }
            }
        });
    }

    @Override
    public void recordMarks(Commit commit, List<String> receipts, Map<String, String> marks) {
        attempt(() -> {
            folder.write(
                    folder.sealed(commit),
                    Json.write(new Manifest(
                            commit.number(), commit.id(), folder.format().name(), marks, StagedFile.in(receipts))));
            volume.sync(Volume.parentOf(folder.sealed(commit)));
            volume.sync(folder.pending());
        });
    }

    @Override
    public void publish(Commit commit) {
        attempt(() -> {
            String pending = folder.pending(commit.number(), commit.id());
            if (volume.stat(folder.sealed(commit)).isPresent()) {
                newest = newest == null ? null : commit;
                dueAt = requireNonNullElse(dueAt, System.nanoTime() + rollEvery.toNanos());
                pendingBytes += volume.list(pending).stream()
                        .mapToLong(Volume.Entry::size)
                        .sum();
                folder.moveOnce(folder.sealed(commit), pending + "/" + OutputFolder.MANIFEST);
                volume.sync(pending);
            }
        });
    }

    /** A roll that has failed in the background is made again in this thread, so that the run learns why. */
    @Override
    public void roll(Commit last, boolean isStopping, BooleanSupplier isOwner) {
        boolean isIdle = rolling == null || rolling.isDone();
        boolean isDue = dueAt != null && (System.nanoTime() - dueAt >= 0 || pendingBytes >= Roller.USEFUL_BYTES);
        if (isStopping || (isIdle && !awaitRoll())) {
            attempt(() -> {
                if (folder.isOf(last.history())) {
                    rollNow(isOwner);
                }
            });
        } else if (isIdle && isDue && ask(() -> folder.isOf(last.history()))) {
            nothingIsDue();
            rolling = CompletableFuture.supplyAsync(
                    () -> Try.run(() -> rollPending(isOwner)).isSuccess(),
                    task -> ROLLERS.newThread(task).start());
        }
    }

    void rollNow(BooleanSupplier isOwner) throws IOException {
        var unused = awaitRoll();
        rollPending(isOwner);
        nothingIsDue();
        rolling = null;
    }

    /** Returns false if the last roll in the background has failed. */
    boolean awaitRoll() {
        return rolling == null || rolling.join();
    }

    private void rollPending(BooleanSupplier isOwner) throws IOException {
        new Roller(folder).rollPending(isOwner);
        pruner = pruner == null ? new ManifestPruner(folder, ManifestPruner.USUALLY_KEPT) : pruner;
        pruner.afterRoll();
    }

    private void nothingIsDue() {
        dueAt = null;
        pendingBytes = 0;
    }

    @Override
    public Optional<String> verify(Commit last) {
        var unused = awaitRoll();
        return ask(() -> {
            if (!folder.isOf(last.history())) {
                history().requireEmpty();
                return Optional.empty();
            } else if (last.equals(newest)) {
                return Optional.empty();
            }
            history().requireSameFormat();
            return last.id().equals("none") || history().mayHave(last)
                    ? Optional.empty()
                    : Optional.of(folder.path()
                            + " does not end with the store's last commit, so its lines differ from the counts;"
                            + " runs without this output, or a store that was restored twice, cause that");
        });
    }

    @Override
    public SortedMap<Long, Optional<Map<String, String>>> publishedAfter(Commit last) {
        var unused = awaitRoll();
        return ask(() -> {
            if (!folder.isOf(last.history()) || !mayGoPast(last)) {
                return new TreeMap<>();
            }
            takeUp(last);
            Journal.finishDecided(folder);
            return history().marksAfter(last.number());
        });
    }

    @Override
    public String nameOfUnmarked() {
        return EarlierOutput.NAME;
    }

    @Override
    public void withdraw(Set<Long> numbers) {
        var unused = awaitRoll();
        long first = numbers.stream().min(Long::compare).orElse(Long.MAX_VALUE);
        attempt(() -> history().withdrawAfter(first - 1, numbers::contains));
    }

    @Override
    public void withdraw(long number, Set<String> origins) {
        var unused = awaitRoll();
        attempt(() -> history().withdraw(number, origins));
    }

    @Override
    public void recover(Commit last, BooleanSupplier stillLast) {
        var unused = awaitRoll();
        attempt(() -> {
            if (!folder.isOf(last.history())) {
                history().requireEmpty();
                volume.delete(folder.manifests());
            }
            takeUp(last);
            boolean mayGoPast = mayGoPast(last);
            publish(last);
            List<Volume.Entry> drafts = volume.list(folder.staging());
            List<String> attempts = folder.attempts();
            if (!stillLast.getAsBoolean()) {
                throw new Outage("the store moved on while " + folder.path() + " was being put in order");
            }
            Journal.settle(folder, drafts);
            for (String attempt : attempts) {
                folder.discard(attempt);
            }
            if (mayGoPast) {
                newest = null;
                history().withdrawAfter(last.number(), number -> true);
                // What an earlier run has left pending is due at once.
                dueAt = folder.pendingCommits().isEmpty() ? null : System.nanoTime();
            }
            newest = last;
        });
    }

    /** The label comes first, so that an earlier release refuses a folder that is partly upgraded. */
    private void takeUp(Commit last) throws IOException {
        folder.labelWith(last.history());
        if (!isUpgraded) {
            new EarlierOutput(volume, folder.path()).upgrade(last, ParquetWriter::write);
            isUpgraded = true;
        }
    }

    /** Whether the folder may hold commits after this one. */
    private boolean mayGoPast(Commit last) {
        return newest == null || newest.number() > last.number();
    }

    private OutputHistory history() {
        return new OutputHistory(folder);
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
