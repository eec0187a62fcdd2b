package dev.clicksieve.adapters.file.follow;

import com.google.common.collect.Lists;
import dev.clicksieve.adapters.file.mark.FileHead;
import dev.clicksieve.adapters.file.volume.Compression;
import dev.clicksieve.adapters.file.volume.Deadline;
import dev.clicksieve.adapters.file.volume.FileChanged;
import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.application.port.Refusal;
import io.vavr.control.Try;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Identifies the files that have no mark, and remembers those that can have none until they change. */
final class UnidentifiedFiles {
    private static final Duration SETTLING = Duration.ofSeconds(2);
    private static final Duration RETRY_EVERY = Duration.ofSeconds(10);

    /** An original comes before its copies: plain before compressed, large before small, and then by path. */
    private static final Comparator<Volume.Entry> BY_TRUST = Comparator.comparing(
                    (Volume.Entry file) -> Compression.isCompressed(file.path()))
            .thenComparingLong(file -> -file.size())
            .thenComparingInt(file -> file.path().length())
            .thenComparing(Volume.Entry::path);

    private final FileContext context;
    private final Logs logs;
    private final FileIdentifier identifier;
    private final LostLogMatcher matcher;
    private final EnclosedLogs enclosed;

    /** The files that hold no log, in the state in which that was found. */
    private final Map<String, Volume.Entry> passedOver = new HashMap<>();

    /** The files that belong to no lost log, so that the next scan need not compare them again. */
    private final Map<String, Volume.Entry> unclaimed = new HashMap<>();

    /** The inodes, by path, of files that were unreadable just after a change. They are tried again once settled. */
    private final Map<String, String> unfinished = new HashMap<>();

    private long retriedAt = System.nanoTime();

    UnidentifiedFiles(
            FileContext context, Logs logs, FileIdentifier identifier, LostLogMatcher matcher, EnclosedLogs enclosed) {
        this.context = context;
        this.logs = logs;
        this.identifier = identifier;
        this.matcher = matcher;
        this.enclosed = enclosed;
    }

    /** Forgets the files that have gone, and now and then those that could not be read. */
    void forgetAllBut(Set<String> listed) {
        Predicate<String> isGone = path -> !listed.contains(path)
                && Try.of(() -> context.volume().stat(path).isEmpty()).getOrElse(true);
        passedOver.keySet().removeIf(isGone);
        unfinished.keySet().removeIf(isGone);
        unclaimed.keySet().removeIf(isGone);
        context.notices().clear(isGone);
        if (System.nanoTime() - retriedAt > RETRY_EVERY.toNanos()) {
            context.notices().unreadablePaths().forEach(passedOver::remove);
            retriedAt = System.nanoTime();
        }
    }

    /**
     * Matches each file with a lost log, or else gives it a mark of its own. Returns false if one has to wait.
     *
     * @param homeOfNew the name that a file's log was written under, or empty if only a lost log may have the file
     */
    boolean identify(Collection<Volume.Entry> files, Function<Volume.Entry, Optional<String>> homeOfNew)
            throws IOException {
        List<Volume.Entry> fresh =
                files.stream().filter(this::isUnknown).sorted(BY_TRUST).toList();
        Deque<Volume.Entry> unknown = new ArrayDeque<>();
        for (Volume.Entry file : fresh) {
            if (Compression.namesAnArchive(file.path())) {
                homeOfNew.apply(file).ifPresent(unused -> passOver(file, new FileHead.NotALog()));
            } else if (file.equals(unclaimed.get(file.path()))) {
                unknown.add(file);
            } else if (!isBeingCompressed(file)) {
                look(file, homeOfNew.apply(file).isPresent(), () -> {
                    if (!matcher.claims(file)) {
                        unknown.add(file);
                        unclaimed.put(file.path(), file);
                    }
                });
                context.deadline().check();
            }
        }
        unknown.stream().filter(file -> homeOfNew.apply(file).isPresent()).forEach(context.verified()::checkAhead);
        while (!unknown.isEmpty()) {
            Volume.Entry file = unknown.remove();
            Optional<String> home = homeOfNew.apply(file);
            if (home.isPresent()) {
                look(file, true, () -> {
                    if (identifier.admits(file, home.get(), isSettled(file))
                            && logs.at(file.path()).isEmpty()) {
                        passedOver.put(file.path(), file);
                    }
                });
                unclaimed.remove(file.path());
                Lists.reverse(enclosed.takeDisplaced()).forEach(unknown::addFirst);
                context.deadline().check();
            }
        }
        return fresh.stream()
                .noneMatch(file -> isUnknown(file) && homeOfNew.apply(file).isPresent());
    }

    /** Says that the lost logs have changed, so that a file may fit one now. */
    void reconsider() {
        unclaimed.clear();
    }

    boolean isPassedOver(Volume.Entry file) {
        return file.equals(passedOver.get(file.path()));
    }

    /** Reports a file that cannot be read, and ignores it until it changes or some seconds have passed. */
    void passOver(Volume.Entry file, IOException cause) {
        context.notices().cannotRead(file.path(), cause);
        passedOver.put(file.path(), file);
    }

    /**
     * Runs an inspection of one file. An error in a file that has only just changed is not reported, because the file
     * may be unfinished.
     *
     * @param isNamed whether the pipeline names the file; errors in other files are not reported
     */
    void look(Volume.Entry file, boolean isNamed, Logs.Change<IOException> look) throws IOException {
        try {
            context.notices().clear(file.path());
            look.run();
        } catch (FileChanged | NoSuchFileException | FileNotFoundException | Deadline.Passed e) {
            throw e;
        } catch (Refusal e) {
            if (isNamed && isSettled(file)) {
                throw e;
            }
        } catch (IOException e) {
            if (isNamed && (isSettled(file) || e instanceof EditedLogs.Waiting)) {
                passOver(file, e);
            } else {
                unfinished.put(file.path(), file.inode());
            }
        }
    }

    boolean isSettled(Volume.Entry file) {
        return context.drains()
                || Duration.between(file.modifiedAt(), Instant.now()).abs().compareTo(SETTLING) > 0;
    }

    private boolean isUnknown(Volume.Entry file) {
        return logs.at(file.path()).isEmpty() && !isPassedOver(file);
    }

    /**
     * Whether a compressed file is still being written, and should not be inflated yet. Once its plain file has been
     * deleted it is complete, and must not wait any longer, or newer logs would be read before it.
     */
    boolean isBeingCompressed(Volume.Entry file) throws IOException {
        return Compression.isCompressed(file.path())
                && !isSettled(file)
                && (file.inode().equals(unfinished.get(file.path()))
                        || context.volume()
                                .stat(Compression.withoutEnding(file.path()))
                                .isPresent());
    }
}
