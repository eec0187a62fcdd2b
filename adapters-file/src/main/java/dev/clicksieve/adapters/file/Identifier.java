package dev.clicksieve.adapters.file;

import dev.clicksieve.application.port.Reading;
import java.io.IOException;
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
        boolean isSameFile = file.inode().equals(log.mark.inode());
        boolean isFinished = log.isPacked() && file.size() == log.mark.packedSize();
        if (log.isCopy() && !isFinished && file.size() != log.mark.offset()) {
            return false;
        }
        try (Content content = names.volume.read(file.path())) {
            boolean holds = log.mark.offset() == 0
                    ? isSameFile
                    : isFinished ? log.mark.prints().get(0).isIn(content) : log.mark.isIn(content);
            if (holds) {
                hold(log, file, log.mark.isAside(), opening(file, content));
            }
            return holds;
        }
    }

    /** Whether a file that has shrunk still begins as it did, as it does while an editor is saving it. */
    boolean isRewritten(Log log, Volume.Entry file) throws IOException {
        try (Content content = names.volume.read(file.path())) {
            return log.mark.offset() > Fingerprint.BYTES
                    && log.mark.prints().get(0).isIn(content)
                    && log.mark.isBegunBy(content, file.size(), 0);
        }
    }

    /** Gives a file a lost log to go on with, if there is one that it holds. */
    boolean adopts(Volume.Entry file, boolean isAside) throws IOException {
        try (Content content = names.volume.read(file.path())) {
            byte[] head = content.read(0, Fingerprint.BYTES);
            List<Log> alike = logs.lost().stream()
                    .filter(log -> log.mark.mayBeginWith(head)
                            || (log.mark.offset() == 0 && log.mark.inode().equals(file.inode())))
                    .sorted(Comparator.comparing((Log log) -> !log.mark.inode().equals(file.inode()))
                            .thenComparing(log -> -log.mark.offset()))
                    .toList();
            for (Log log : alike) {
                if (log.mark.isIn(content) && (!log.isCopy() || content.read(log.mark.offset(), 1).length == 0)) {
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
            return !GzipContent.isGzip(file.path()) && adoptsTruncated(file, isAside, content);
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
                    mark = readTo(mark, overlap.shared(), content)
                            .repeating(other.id)
                            .finishedAt(file.size());
                    break;
                } else if (overlap.isAllOfNew() && !isSettled) {
                    return false;
                } else if (overlap.isAllOfOld() && isTelling) {
                    tell(
                            file,
                            "begins with all of " + names.shown(other.mark.path()) + ", so only the rest is counted");
                    mark = readTo(mark, overlap.shared(), content);
                    break;
                }
            }
            hold(logs.add(mark), file, false, opening);
            return true;
        }
    }

    /** A copy that was made just before its original was truncated lacks the last lines that were read. */
    private boolean adoptsTruncated(Volume.Entry file, boolean isAside, Content content) throws IOException {
        for (Log log : logs.lost()) {
            boolean wasTruncated = logs.at(log.mark.path())
                    .filter(next -> next.mark.inode().equals(log.mark.inode()))
                    .isPresent();
            if (wasTruncated && !log.isCopy() && log.mark.isBegunBy(content, file.size(), 0)) {
                Optional<Opening> opening = opening(file, content);
                if (opening.isPresent()
                        && log.mark.isBegunBy(
                                content, file.size(), opening.get().layout().firstRecord())) {
                    tell(
                            file,
                            "is a copy of what was read from " + names.shown(log.mark.path())
                                    + ", so it is not counted again");
                    FileMark copy = FileMark.atStartOf(file)
                            .readTo(file.size(), content)
                            .repeating(log.id);
                    hold(logs.add(copy), file, isAside, opening);
                    return true;
                }
            }
        }
        return false;
    }

    private void hold(Log log, Volume.Entry file, boolean isAside, Optional<Opening> opening) {
        logs.change(log, () -> {
            log.searchedTo = log.file != null
                            && file.size() >= log.file.size()
                            && log.file.inode().equals(file.inode())
                    ? log.searchedTo
                    : 0;
            log.mark = log.mark.heldBy(file, isAside);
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

    private static FileMark readTo(FileMark mark, long end, Content content) throws IOException {
        return GzipContent.isGzip(mark.path())
                ? mark.readTo(
                        end,
                        List.of(
                                Fingerprint.before(Math.min(end, Fingerprint.BYTES), content),
                                Fingerprint.before(end, content)))
                : mark.readTo(end, content);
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
