package dev.clicksieve.adapters.file;

import dev.clicksieve.application.port.Reading;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Decides which log a file holds, by its content. A file goes on with a lost log if it holds what was read of that; it is
 * a copy if all that it holds is the beginning of a followed file; and otherwise it is a new log.
 */
final class Identifier {
    /** Fewer shared bytes than this are as likely to be chance as a copy, unless they are all of both files. */
    private static final long EVIDENCE_BYTES = 1024;

    private static final int CHUNK = 64 * 1024;

    private final LogNames names;
    private final Reading reading;
    private final Logs logs;

    private record Overlap(long shared, boolean isAllOfNew, boolean isAllOfOld) {}

    Identifier(LogNames names, Reading reading, Logs logs) {
        this.names = names;
        this.reading = reading;
        this.logs = logs;
    }

    /** Takes in a change to the file at a log's path. Returns false, changing nothing, if it no longer holds that log. */
    boolean stillHolds(Log log, Volume.Entry file) throws IOException {
        if (log.isCopy() && !log.mark.isFinishedAs(file) && (log.isPacked() || file.size() != log.mark.offset())) {
            return false;
        }
        try (Content content = names.volume.read(file.path())) {
            boolean holds =
                    (log.mark.offset() > 0 || file.inode().equals(log.mark.inode())) && log.mark.isIn(content, file);
            if (holds) {
                hold(log, file, log.mark.isAside(), opening(file, content));
            }
            return holds;
        }
    }

    /**
     * Whether a log's file has only lost its end, as it has while an editor is saving it. If it stays so, the mark moves back.
     */
    boolean isShortened(Log log, Volume.Entry file, boolean isSettled) throws IOException {
        try (Content content = names.volume.read(file.path())) {
            Optional<Opening> opening = opening(file, content);
            long firstRecord =
                    opening.map(found -> found.layout().firstRecord()).orElse(file.size());
            if (file.size() - firstRecord < EVIDENCE_BYTES || !log.mark.isBegunBy(content, file.size(), firstRecord)) {
                return false;
            }
            FileMark mark = isSettled ? log.mark.readTo(file.size(), content) : log.mark;
            logs.change(log, () -> {
                log.mark = mark;
                log.hasMore = false;
            });
            if (isSettled) {
                tell(file, "has lost its end, which stays counted; going on from where it ends now");
            }
            return true;
        }
    }

    /** Gives a file a lost log to go on with, if there is one that it holds. */
    boolean adopts(Volume.Entry file, boolean isAside) throws IOException {
        try (Content content = names.volume.read(file.path())) {
            byte[] head = content.read(0, Fingerprint.BYTES);
            List<Log> alike = logs.lost().stream()
                    .filter(log -> log.mark.mayBeginWith(head) || (isAside && wasEmpty(log, file)))
                    .sorted(Comparator.comparing((Log log) -> !log.mark.inode().equals(file.inode()))
                            .thenComparing(log -> -log.mark.offset()))
                    .toList();
            for (Log log : alike) {
                boolean mayHoldMore = !log.isCopy() || log.mark.isFinishedAs(file);
                if (log.mark.isIn(content, file) && (mayHoldMore || content.read(log.mark.offset(), 1).length == 0)) {
                    requireWhole(content);
                    if (!file.inode().equals(log.mark.inode())) {
                        tell(
                                file,
                                "holds what was read from " + names.shown(log.mark.path())
                                        + ", so only its new lines are counted");
                    }
                    hold(log, file, isAside, opening(file, content));
                    return true;
                }
            }
            return adoptsTruncated(file, isAside, content, head);
        }
    }

    /** Gives a file that no lost log fits a mark of its own. Returns false if it is too early to tell. */
    boolean admits(Volume.Entry file, boolean isSettled) throws IOException {
        try (Content content = names.volume.read(file.path())) {
            Optional<Opening> opening = opening(file, content);
            if (opening.isEmpty()) {
                return requireWhole(content);
            }
            FileMark mark = FileMark.atStartOf(file);
            for (Log other : logs.beginningWith(opening.get().records())) {
                Overlap overlap = overlap(content, other);
                boolean isTelling = overlap.shared() - opening.get().layout().firstRecord() >= EVIDENCE_BYTES;
                if (overlap.isAllOfNew() && (overlap.isAllOfOld() || isTelling)) {
                    requireWhole(content);
                    tell(file, "is a copy of " + names.shown(other.mark.path()) + ", so it is not counted again");
                    mark = mark.readTo(overlap.shared(), content).repeating(other.original());
                    break;
                } else if (overlap.isAllOfNew() && !isSettled) {
                    return false;
                } else if (overlap.isAllOfOld() && isTelling && !other.isCopy()) {
                    tell(
                            file,
                            "begins with all of " + names.shown(other.mark.path()) + ", so only the rest is counted");
                    mark = mark.readTo(overlap.shared(), content);
                    break;
                }
            }
            hold(logs.add(mark), file, false, opening);
            return true;
        }
    }

    /** An original is to be met before its copies: plain before packed, long before short, old before new. */
    static List<Volume.Entry> inOrderOfTrust(List<Volume.Entry> files) {
        return files.stream()
                .sorted(Comparator.comparing((Volume.Entry file) -> GzipContent.isGzip(file.path()))
                        .thenComparingLong(file -> -file.size())
                        .thenComparingInt(file -> file.path().length())
                        .thenComparing(Volume.Entry::path))
                .toList();
    }

    /** A copy that was made just before its original was truncated lacks the last lines that were read. */
    private boolean adoptsTruncated(Volume.Entry file, boolean isAside, Content content, byte[] head)
            throws IOException {
        for (Log log : logs.lost()) {
            boolean wasTruncated = logs.at(log.mark.path())
                    .filter(next -> next.mark.inode().equals(log.mark.inode()))
                    .isPresent();
            if (wasTruncated && !log.isCopy() && (head.length < Fingerprint.BYTES || log.mark.mayBeginWith(head))) {
                long size = GzipContent.isGzip(file.path())
                        ? content.stream(0).transferTo(OutputStream.nullOutputStream())
                        : file.size();
                Optional<Opening> opening = opening(file, content);
                if (opening.isPresent()
                        && log.mark.isBegunBy(
                                content, size, opening.get().layout().firstRecord())) {
                    tell(
                            file,
                            "is a copy of what was read from " + names.shown(log.mark.path())
                                    + ", so it is not counted again");
                    hold(
                            logs.add(FileMark.atStartOf(file)
                                    .readTo(size, content)
                                    .repeating(log.id)),
                            file,
                            isAside,
                            opening);
                    return true;
                }
            }
        }
        return false;
    }

    /** A log in which nothing was ever seen is known only by its inode, which the system gives out again. */
    private static boolean wasEmpty(Log log, Volume.Entry file) {
        return log.mark.prints().isEmpty()
                && log.mark.inode().equals(file.inode())
                && file.path().startsWith(log.mark.path())
                && !GzipContent.isGzip(file.path());
    }

    private void hold(Log log, Volume.Entry file, boolean isAside, Optional<Opening> opening) {
        logs.change(log, () -> {
            log.searchedTo = log.file != null
                            && file.size() >= log.file.size()
                            && log.file.inode().equals(file.inode())
                    ? log.searchedTo
                    : 0;
            log.mark = log.mark.heldBy(file, isAside);
            if (log.isCopy()) {
                log.mark = log.mark.finishedAt(file.size());
            } else if (log.mark.offset() == 0) {
                log.mark =
                        log.mark.readTo(0, opening.map(Opening::print).stream().toList());
            }
            log.file = file;
            log.layout = opening.map(Opening::layout).orElse(null);
            log.records = opening.map(Opening::records).orElse("");
            log.hasMore = opening.isPresent()
                    && !log.isCopy()
                    && file.size() != (log.isPacked() ? log.mark.packedSize() : log.mark.offset());
        });
    }

    private Optional<Opening> opening(Volume.Entry file, Content content) throws IOException {
        return Opening.of(
                content,
                names.shown(file.path()),
                reading.pipeline(),
                reading.drains() || GzipContent.isGzip(file.path()));
    }

    private Overlap overlap(Content content, Log other) throws IOException {
        try (Content theirs = names.volume.read(other.mark.path())) {
            for (long at = 0; ; at += CHUNK) {
                byte[] ours = content.read(at, CHUNK);
                byte[] old = theirs.read(at, CHUNK);
                int differs = Arrays.mismatch(ours, old);
                if (differs >= 0 || ours.length < CHUNK) {
                    int same = differs < 0 ? ours.length : differs;
                    // If the other file was truncated meanwhile, what was compared says nothing.
                    if (!other.isPacked() && !other.mark.isIn(theirs)) {
                        throw new Rotating();
                    }
                    return new Overlap(at + same, same == ours.length, same == old.length);
                }
            }
        }
    }

    private static boolean requireWhole(Content content) throws IOException {
        if (content.isCutShort()) {
            throw new IOException(Content.CUT_SHORT);
        }
        return true;
    }

    private void tell(Volume.Entry file, String what) {
        reading.notices().tell(names.shown(file.path()) + " " + what);
    }

    /** A file changed while it was being looked at. The next look will tell how. */
    static final class Rotating extends IOException {}
}
