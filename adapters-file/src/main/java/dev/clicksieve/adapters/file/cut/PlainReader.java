package dev.clicksieve.adapters.file.cut;

import dev.clicksieve.adapters.file.cut.RecordCuts.Limit;
import dev.clicksieve.adapters.file.follow.FileContext;
import dev.clicksieve.adapters.file.follow.FileNotices.Warning;
import dev.clicksieve.adapters.file.follow.Log;
import dev.clicksieve.adapters.file.mark.FileHead;
import dev.clicksieve.adapters.file.mark.FileMark;
import dev.clicksieve.adapters.file.mark.Fingerprint;
import dev.clicksieve.adapters.file.mark.Hole;
import dev.clicksieve.adapters.file.mark.Offsets;
import dev.clicksieve.adapters.file.slice.FileSlice;
import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.adapters.file.volume.FileChanged;
import dev.clicksieve.application.port.Slice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Cuts the unread part of a plain file into slices of whole records. It reads only near the cuts and the end. */
final class PlainReader {
    /** A write that is still to arrive leaves a hole near the end. Earlier holes stay, and executors skip them. */
    private static final long HOLES_WITHIN = 1L << 20;

    private final FileContext context;
    private final AdjacentLogs adjacent;
    private final Log log;
    private final FileHead fileHead;
    private final Content content;
    private final long size;
    private final List<Slice> slices = new ArrayList<>();
    private final List<Hole> holes = new ArrayList<>();
    private final RecordCuts cuts;
    private final long sliceBytes;

    /** Whether a record has turned out to be longer than it was when it was counted. */
    private boolean hasLineGoneOn;

    private SliceCarrier carrier;
    private long offset;
    private boolean isAtHole;

    private PlainReader(AdjacentLogs adjacent, Log log, Content content, long sliceBytes) throws IOException {
        this.context = adjacent.context();
        this.adjacent = adjacent;
        this.log = log;
        this.fileHead = log.fileHead.orElseThrow();
        this.content = content;
        this.size = Math.min(log.file().size(), log.until);
        this.offset = log.mark.offset();

        this.sliceBytes = sliceBytes;
        this.carrier = new SliceCarrier(log, content, offset, adjacent);
        this.cuts = carrier.cuts;
    }

    /** Moves the log's mark past the slices that it returns. */
    static List<Slice> cut(AdjacentLogs adjacent, Log log, long bytes, long sliceBytes) throws IOException {
        try (Content content = adjacent.context().open().read(log)) {
            return new PlainReader(adjacent, log, content, sliceBytes).cut(bytes);
        }
    }

    private List<Slice> cut(long bytes) throws IOException {
        readFilledHoles();
        if (offset == 0 && fileHead.start() > 0) {
            holes.add(new Hole(0, 0, fileHead.start()));
            offset = fileHead.firstRecord();
        }
        long budgetEnd = offset + bytes;
        long end = Offsets.endOfText(content, offset, size);
        long whole = Offsets.lastLineEnd(content, Math.max(offset, log.searchedTo), end, offset);
        read(new Limit(cuts.isFramed() ? end : beforeLastPieces(whole, budgetEnd), false), end, budgetEnd);

        boolean isUnfinished = !isAtHole && offset < budgetEnd && !Offsets.isBlank(content, offset, end);
        boolean waits = isUnfinished && !readUnfinished(whole, end, budgetEnd);
        FileMark moved = (offset == log.mark.offset() ? log.mark : log.mark.readTo(offset, fileHead.start(), content))
                .withHoles(holes);
        requireSameFile();
        log.mark = moved;
        log.hasMore = !isAtHole && (waits ? mayEndSoon() : offset < end && (isUnfinished || offset >= budgetEnd));
        log.wait = isAtHole ? Log.Wait.HOLE : waits ? Log.Wait.LINE_END : Log.Wait.NONE;
        log.searchedTo = offset >= whole ? end : 0;
        if (hasLineGoneOn) {
            context.notices().warn(Warning.LINE_WENT_ON, log);
        }
        return slices;
    }

    /** The pieces that end a container's log wait like a line without its end. The other stream's lines do not. */
    private long beforeLastPieces(long whole, long budgetEnd) throws IOException {
        List<SliceCarrier.LastPiece> pieces =
                budgetEnd < whole - SliceCarrier.TAIL_BYTES ? List.of() : carrier.lastPieces(offset, whole);
        boolean mayEndHere = !pieces.isEmpty() && mayEndSoon();
        return pieces.stream()
                .filter(piece -> piece.isTrailing() || mayEndHere)
                .mapToLong(SliceCarrier.LastPiece::offset)
                .min()
                .orElse(whole);
    }

    /** Takes a record without an end as it is, once no end can be expected. Returns false if it still waits. */
    private boolean readUnfinished(long whole, long end, long budgetEnd) throws IOException {
        if (hasEnded()) {
            if (size == log.file().size() && !adjacent.goesOnAfter(log)) {
                carrier.endAfter(offset, end);
            }
            read(new Limit(end, true), end, budgetEnd);
            return true;
        } else if (cuts.isFramed() && whole > offset && log.layouts.staysOpen(offset, log.changedAt)) {
            read(new Limit(whole, true), end, offset + 1);
            log.layouts.reached(offset, carrier.state());
            return true;
        }
        return false;
    }

    /** The wait may run out between two questions, so an end that has just become due is asked about last. */
    private boolean mayEndSoon() throws IOException {
        return context.idlePolicy().isWorthWaitingFor(log) || hasEnded();
    }

    private boolean hasEnded() throws IOException {
        return size == log.until || (context.idlePolicy().endsItsLastLine(log) && context.isUnchanged(log));
    }

    private void read(Limit limit, long end, long budgetEnd) throws IOException {
        if (offset < end && resume(new Limit(cuts.isFramed() ? limit.offset() : end, limit.isEnd()))) {
            readRecords(limit, Math.min(limit.offset(), budgetEnd));
            // A record that was taken without its end may yet go on.
            if (!limit.isEnd() || !cuts.isFramed()) {
                log.layouts.reached(offset, carrier.state());
            }
        }
    }

    /** Passes the rest of a record that was counted before it was whole. Returns false if that cannot be told yet. */
    private boolean resume(Limit limit) throws IOException {
        OptionalLong resumed = cuts.resume(log.layouts.lastCutUpTo(offset), offset, limit);
        if (resumed.isEmpty()) {
            return false;
        } else if (resumed.getAsLong() > offset) {
            hasLineGoneOn |= !Offsets.isBlank(content, offset, resumed.getAsLong());
            carrier.passOver(log.id, offset, resumed.getAsLong(), slices::add);
            offset = resumed.getAsLong();
        } else if (cuts.isFramed()) {
            log.layouts.reached(offset, carrier.state());
        }
        return true;
    }

    private void readRecords(Limit limit, long last) throws IOException {
        while (offset < last && !isAtHole) {
            long to = cuts.next(offset, Math.min(last, offset + sliceBytes), limit);
            if (to <= offset) {
                return;
            }
            long nul = Offsets.nextHole(content, Math.max(offset, size - HOLES_WITHIN), to);
            if (nul < to) {
                readUpToHole(nul, limit.offset());
            } else {
                addSlice(log.id, offset, to);
                offset = to;
            }
        }
    }

    private void readUpToHole(long nul, long limit) throws IOException {
        long lineStart = Offsets.lastLineEnd(content, offset, nul, offset);
        long to = lineStart > offset ? cuts.next(offset, lineStart, new Limit(lineStart, false)) : offset;
        isAtHole = to == offset && !context.idlePolicy().passesHole(log, nul);
        if (!isAtHole && lineStart == offset) {
            passHole(nul, limit);
        } else if (!isAtHole) {
            to = to > offset ? to : lineStart;
            addSlice(log.id, offset, to);
            offset = to;
        }
    }

    /** The slice carries the line with the hole, because the hole may be filled before an executor reads the file. */
    private void passHole(long nul, long limit) throws IOException {
        long text = Math.min(limit, Offsets.pastNuls(content, nul));
        boolean startsLine = Offsets.endOfText(content, offset, nul) == offset;
        long to = startsLine ? text : Offsets.nextLineEnd(content, text, limit);
        if (!startsLine) {
            carrier.carryAll(log.id, offset, to, slices::add);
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
            hasLineGoneOn |= !Offsets.isBlank(content, whole, hole.to());
            if (whole > hole.from()) {
                carrier = new SliceCarrier(log, content, hole.from(), adjacent);
                addSlice("", hole.from(), whole);
                carrier = new SliceCarrier(log, content, offset, adjacent);
            }
        }
    }

    private void addSlice(String id, long from, long to) throws IOException {
        for (long at = from; at < to; ) {
            long steady = log.isCarried() ? at : carrier.endOfSteadyLines(at, to);
            if (steady > at) {
                addFileSlice(id, at, steady);
            }
            at = carrier.carrySome(id, steady, to, slices::add);
        }
    }

    private void addFileSlice(String id, long from, long to) throws IOException {
        if (log.mayBeCarried()) {
            log.layouts.passed(from, to, carrier.state());
        }
        slices.add(new FileSlice(
                context.volume(),
                log.path(),
                carrier.origin,
                log.id,
                !id.isEmpty(),
                from,
                to - from,
                cuts.startsInsideLine(from),
                carrier.state().layout(),
                List.of(fileHead.fingerprint(), Fingerprint.before(to, content))));
    }

    private void requireSameFile() throws IOException {
        boolean isThere = log.isDeleted
                || context.volume()
                        .statAgain(log.file())
                        .filter(now -> now.size() >= size)
                        .isPresent();
        if (!isThere || !log.mark.isIn(content) || !fileHead.fingerprint().isIn(content)) {
            throw new FileChanged();
        }
    }
}
