package dev.clicksieve.adapters.file.follow;

import dev.clicksieve.adapters.file.mark.FileHead;
import dev.clicksieve.adapters.file.mark.FileMark;
import dev.clicksieve.adapters.file.mark.Fingerprint;
import dev.clicksieve.adapters.file.mark.Period;
import dev.clicksieve.adapters.file.volume.RotatedNames;
import dev.clicksieve.adapters.file.volume.Volume;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;

/** One log: its mark, and what this run knows of the file that holds it. */
public final class Log {
    /** The order in which logs are read, so that rotated generations come before their log. */
    public static final Comparator<Log> OLDEST_FIRST = Comparator.comparingLong(
                    (Log log) -> log.file().modified())
            .thenComparing(log -> !log.isRotated() && !RotatedNames.isRotated(log.path()))
            .thenComparing(log -> log.path());

    public final String id;
    final LongSupplier nanos;
    public FileMark mark;

    /** How the file begins. Empty until this run has seen the file, and while it has no record. */
    public Optional<FileHead> fileHead = Optional.empty();

    /** Whether this run has seen the file as the mark has it. */
    public boolean isCurrent;

    /** Whether this run has seen the file at all. */
    boolean wasSeen;

    /** The offset at which a recount stops, because a run has read no further. A line also ends there. */
    public long until = Long.MAX_VALUE;

    /** Whether the file may have lines past the mark. */
    public boolean hasMore;

    /** What holds the rest of the file back, if anything does. */
    public Wait wait = Wait.NONE;

    /** The file is known to have no line end between the mark and this offset. */
    public long searchedTo;

    /** When this run first saw the file at its present size, and whether it had seen it at another before. */
    public long changedAt;

    boolean hasGrown;

    /** How long before {@link #changedAt} the file had been written, by its modification time. */
    Duration ageAtChange = Duration.ZERO;

    /** The holes before this offset have been waited for, since {@link #holesSeenAt}. */
    long holesSeenTo;

    long holesSeenAt;

    /** Whether the file has no name any more, and is read through the descriptor that the run keeps open. */
    public boolean isDeleted;

    /** Whether the log's file is known to have been read to its very end before it went. */
    boolean isComplete;

    boolean wasTruncated;

    /** Whether this run gave the log its mark, and did not take it for a copy or a continuation of another. */
    boolean isReadFromItsStart;

    public LayoutTracker layouts = new LayoutTracker();

    public enum Wait {
        NONE,
        LINE_END,
        HOLE
    }

    Log(String id, FileMark mark, LongSupplier nanos) {
        this.id = id;
        this.mark = mark;
        this.nanos = nanos;
        this.changedAt = nanos.getAsLong();
    }

    /** For how long this run has seen the file at its present size. */
    Duration observed() {
        return Duration.ofNanos(nanos.getAsLong() - changedAt);
    }

    public Volume.Entry file() {
        return mark.file();
    }

    public String path() {
        return mark.path();
    }

    public boolean isCopy() {
        return !mark.copyOf().isEmpty();
    }

    /** The log under which its lines count. */
    String originalId() {
        return isCopy() ? mark.copyOf() : id;
    }

    /** The times between which its lines lie, read or not, judging by its first and last ones. */
    Period times() {
        Period read = mark.landmarks().times();
        return fileHead.map(head -> read.plus(head.lastTimes())).orElse(read);
    }

    public boolean isCompressed() {
        return mark.isCompressed();
    }

    /** Whether the driver reads the lines itself, and the slices carry them. */
    public boolean isCarried() {
        return isCompressed() || isDeleted;
    }

    /** Whether that may hold for some lines, as it does for those near one that changes how the next are read. */
    public boolean mayBeCarried() {
        return isCarried()
                || fileHead.filter(head -> head.layout().changesWithinAFile()).isPresent();
    }

    /** Whether the log is no longer under the name that its writer uses. */
    public boolean isRotated() {
        return mark.isLost() || !mark.path().equals(mark.home());
    }

    /** Whether no file can be read for the log any more, not even a deleted one. */
    boolean hasGone() {
        return mark.isLost() && !isDeleted;
    }

    /**
     * A stand-in whose mark a recount may move. Checking the end of a compressed file before each cut would inflate all
     * of it, so there only its beginning is checked.
     */
    public Log toReadAgain(long from, long end) {
        List<Fingerprint> checked = isCompressed() ? mark.fingerprints().subList(0, 1) : mark.fingerprints();
        Log again = new Log(id, mark.readTo(from, checked).withHoles(List.of()), nanos);
        again.fileHead = fileHead;
        again.isDeleted = isDeleted;
        again.layouts = layouts;
        again.hasMore = true;
        again.until = end;
        return again;
    }

    /** Records that this file holds the log now, with its lines at other offsets. */
    void seeEdited(FileMark held, FileHead found) {
        isCurrent = false;
        holesSeenTo = 0;
        layouts = new LayoutTracker();
        see(held, Optional.of(found));
    }

    /** Records that this file holds the log now. */
    void see(FileMark held, Optional<FileHead> found) {
        boolean isSameFile = isCurrent && held.file().inode().equals(mark.file().inode());
        if (!isSameFile || held.file().size() != mark.file().size()) {
            changedAt = nanos.getAsLong();
            hasGrown = isSameFile;
            ageAtChange = Collections.max(
                    List.of(Duration.ZERO, Duration.between(held.file().modifiedAt(), Instant.now())));
        }
        searchedTo = isSameFile && held.file().size() >= mark.file().size() ? searchedTo : 0;
        mark = found.map(held::begunBy).orElse(held);
        if (isCopy()) {
            mark = mark.finishedAt(held.file().size());
        } else if (mark.offset() == 0) {
            mark = mark.readTo(0, found.map(FileHead::fingerprint).stream().toList());
        }
        fileHead = found;
        isCurrent = true;
        wasSeen = true;
        isDeleted = mark.isLost();
        isComplete = false;
        wasTruncated = false;
        wait = Wait.NONE;
        hasMore = found.isPresent()
                && !isCopy()
                && (isCompressed()
                        ? mark.file().size() != mark.compressedSize()
                        : mark.file().size() != mark.offset() || !mark.holes().isEmpty());
    }
}
