package dev.clicksieve.adapters.file;

import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.format.Layout;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Cuts the unread part of one plain file into slices at line ends, reading only around the cuts and near the file's
 * end.
 */
final class PlainReader {
    /**
     * A write that has not arrived leaves its hole near the end. Holes before that are permanent, and executors skip
     * them.
     */
    private static final long HOLES_WITHIN = 1L << 20;

    private final FileContext context;
    private final Log log;
    private final FileHead fileHead;
    private final Content content;
    private final long size;
    private final List<Slice> slices = new ArrayList<>();
    private final List<Hole> holes = new ArrayList<>();
    private long offset;
    private Layout layout;
    private boolean hasLeftOutText;

    private PlainReader(FileContext context, Log log, Content content) {
        this.context = context;
        this.log = log;
        this.fileHead = log.fileHead.orElseThrow();
        this.content = content;
        this.size = Math.min(log.mark.file().size(), log.until);
        this.offset = log.mark.offset();
        this.layout = fileHead.layout();
    }

    /** Moves the log's mark past the slices that it returns. */
    static List<Slice> cut(FileContext context, Logs logs, Log log, long bytes, long sliceBytes) throws IOException {
        try (Content content = context.open().read(log)) {
            return new PlainReader(context, log, content).cut(logs, bytes, sliceBytes);
        }
    }

    private List<Slice> cut(Logs logs, long bytes, long sliceBytes) throws IOException {
        readFilledHoles();
        layout = log.layouts.layoutAt(offset, fileHead, content);
        long end = Offsets.endOfText(content, offset, size);
        skipWhatIsNoLine(end);
        long whole = Offsets.lastLineEnd(content, Math.max(offset, log.searchedTo), end, offset);
        boolean isUnfinished = !Offsets.isBlank(content, whole, end);
        boolean takesAll =
                isUnfinished && (size == log.until || (context.idlePolicy().endsItsLastLine(log) && isUnchanged()));
        long limit = takesAll ? end : whole;
        boolean isAtHole = !readLines(limit, offset + bytes, sliceBytes);
        FileMark moved = (offset == log.mark.offset() ? log.mark : log.mark.readTo(offset, fileHead.start(), content))
                .withHoles(holes);
        requireSameFile();
        log.layouts.reached(offset, layout);
        boolean waitsForLineEnd = isUnfinished && !takesAll && offset >= limit;
        logs.change(log, () -> {
            log.mark = moved;
            log.hasMore = !isAtHole
                    && (offset < limit
                            || (waitsForLineEnd && context.idlePolicy().isWorthWaitingFor(log)));
            log.wait = isAtHole
                    ? Optional.of(Log.Wait.HOLE)
                    : Optional.of(Log.Wait.LINE_END).filter(unused -> waitsForLineEnd);
            log.searchedTo = offset >= whole ? end : 0;
        });
        if (hasLeftOutText) {
            context.notices().warn(FileNotices.Warning.LINE_WENT_ON, log.mark.path());
        }
        return slices;
    }

    /** Passes the NUL bytes before the first line, and the rest of a line that was counted without its line end. */
    private void skipWhatIsNoLine(long end) throws IOException {
        if (offset == 0 && fileHead.start() > 0) {
            holes.add(new Hole(0, 0, fileHead.start()));
            offset = fileHead.firstRecord();
        } else if (offset < end && Offsets.isInsideLine(content, offset)) {
            long lineEnd = Offsets.nextLineEnd(content, offset, end);
            hasLeftOutText |= !Offsets.isBlank(content, offset, lineEnd);
            offset = lineEnd;
        }
    }

    /** Returns false if it stops at a hole that may yet be filled. */
    private boolean readLines(long limit, long budgetEnd, long sliceBytes) throws IOException {
        while (offset < Math.min(limit, budgetEnd)) {
            long to =
                    Offsets.nextLineEnd(content, Math.min(Math.min(limit, budgetEnd), offset + sliceBytes) - 1, limit);
            long nul = Offsets.nextHole(content, Math.max(offset, size - HOLES_WITHIN), to);
            long lineStart = nul < to ? Offsets.lastLineEnd(content, offset, nul, offset) : to;
            if (lineStart > offset) {
                addSlice(log.id, offset, lineStart);
                offset = lineStart;
            } else if (context.idlePolicy().passesHole(log, nul)) {
                passHole(nul, limit);
            } else {
                return false;
            }
        }
        return true;
    }

    /**
     * The slice carries the line that has the hole, because the hole may be filled before an executor reads the file.
     */
    private void passHole(long nul, long limit) throws IOException {
        long text = Math.min(limit, Offsets.pastNuls(content, nul));
        boolean startsLine = Offsets.endOfText(content, offset, nul) == offset;
        long to = startsLine ? text : Offsets.nextLineEnd(content, text, limit);
        if (!startsLine) {
            addCarried(log.id, offset, to);
        }
        // NUL bytes that only pad a line's end leave no line out, and that line is counted now.
        if (startsLine || !Offsets.isBlank(content, text, to)) {
            holes.add(new Hole(offset, nul, to));
        }
        offset = to;
    }

    private void readFilledHoles() throws IOException {
        for (Hole hole : log.mark.holes()) {
            if (!hole.isFilledIn(content)) {
                holes.add(hole);
                continue;
            }
            long whole = Offsets.lastLineEnd(content, hole.from(), hole.to(), hole.from());
            hasLeftOutText |= !Offsets.isBlank(content, whole, hole.to());
            if (whole > hole.from()) {
                layout = log.layouts.layoutAt(hole.from(), fileHead, content);
                addSlice("", hole.from(), whole);
            }
        }
    }

    private void addSlice(String id, long from, long to) throws IOException {
        String path = log.mark.path();
        if (log.isCarried()) {
            addCarried(id, from, to);
        } else {
            slices.add(new FileSlice(
                    context.volume(),
                    path,
                    context.names().shown(path),
                    log.id,
                    !id.isEmpty(),
                    from,
                    to - from,
                    layout,
                    List.of(fileHead.fingerprint(), Fingerprint.before(to, content))));
        }
    }

    private void addCarried(String id, long from, long to) throws IOException {
        InputStream in = new BufferedInputStream(content.stream(from));
        // Each piece is a slice of its own, because one that ends in a shortened line has no line end.
        for (long at = from; at < to; ) {
            CarriedLines lines = new CarriedLines(in, (int) Math.min(to - at, CarriedLines.SLICE_BYTES), to - at);
            if (lines.read() == 0) {
                throw new FileChanged();
            }
            layout = LayoutTracker.split(
                    new CarriedSlice(context.names().shown(log.mark.path()), id, at, layout, lines.bytes()),
                    slices::add);
            at += lines.read();
        }
    }

    private boolean isUnchanged() throws IOException {
        return log.isDeleted || context.volume().stat(log.mark.path()).equals(Optional.of(log.mark.file()));
    }

    private void requireSameFile() throws IOException {
        boolean isThere = log.isDeleted
                || context.volume()
                        .stat(log.mark.path())
                        .filter(now -> now.inode().equals(log.mark.file().inode()) && now.size() >= size)
                        .isPresent();
        if (!isThere || !log.mark.isIn(content) || !fileHead.fingerprint().isIn(content)) {
            throw new FileChanged();
        }
    }
}
