package dev.clicksieve.domain.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.Bytes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Cuts one slice's bytes into blocks of lines, small enough to stay in the processor's cache through all stages. */
public final class LineCutter implements LineSink {
    private static final int BLOCK_BYTES = 64 * 1024;
    private static final int EXCERPT_BYTES = 256;
    private static final long LINE_FEEDS = Bytes.repeated('\n');
    private static final Rejection TOO_LONG = new Rejection(Reason.TOO_LONG, "the line is longer than 1 MiB");
    private static final Rejection UNFINISHED =
            new Rejection(Reason.CUT_SHORT, "the sender left in the middle of the line");

    private static final Rejection HOLED = new Rejection(Reason.CUT_SHORT, "NUL bytes stand in the middle of the line");
    private static final long ONES = Bytes.repeated(1);

    private final Layout layout;
    private final Lines lines;
    private final Consumer<Lines> next;
    private final long firstRecord;
    private final LineDecoder decoder;

    /** How many raw bytes wait at the start of the block's text, and the offset of the first of them. */
    private int filled;

    private long offset;
    private int wanted = BLOCK_BYTES;
    private boolean insideLongLine;
    private long number;

    /** The times of arrival of the bytes that wait to be cut into lines. */
    private final Deque<Arrival> arrivals = new ArrayDeque<>();

    private record Arrival(long offset, long millis) {}

    public LineCutter(Layout layout, long offset, Lines lines, Consumer<Lines> next) {
        this.layout = layout;
        this.lines = lines;
        this.next = next;
        lines.arrival = Lines.NO_ARRIVAL;
        this.offset = offset;
        this.firstRecord = layout.firstRecord();
        this.decoder = new LineDecoder(layout.encoding());
    }

    @Override
    public void write(byte[] bytes, int from, int to) {
        int at = from;
        while (at < to) {
            if (insideLongLine) {
                int end = Bytes.find(bytes, at, to, '\n');
                insideLongLine = end == to;
                int skipped = Math.min(to, end + 1) - at;
                offset += skipped;
                at += skipped;
                continue;
            }
            int length = Math.min(to - at, wanted - filled);
            lines.reserve(filled + length);
            System.arraycopy(bytes, at, lines.text, filled, length);
            filled += length;
            at += length;
            if (filled == wanted) {
                cutBlock(false);
            }
        }
    }

    @Override
    public void message(byte[] bytes, long messageOffset) {
        takeArrivalsUpTo(Long.MAX_VALUE);
        for (int start = 0; start < bytes.length; ) {
            int end = Bytes.find(bytes, start, bytes.length, '\n');
            if (start == 0 && end < bytes.length - 1 && layout.isOneRecord(bytes)) {
                message(new String(bytes, ISO_8859_1).replaceAll("[\r\n]", " ").getBytes(ISO_8859_1), messageOffset);
                return;
            }
            int from = pastNuls(bytes, start, end);
            int to = Math.min(end, from + MAX_LINE_BYTES + 2);
            int stored = lines.append(bytes, from, to);
            add(
                    stored,
                    stored + to - from,
                    messageOffset,
                    Bytes.isAscii(bytes, from, to) && Bytes.find(bytes, from, to, 0) == to);
            if (lines.used >= BLOCK_BYTES) {
                pass();
                lines.used = 0;
            }
            start = end + 1;
        }
    }

    @Override
    public void arrivedAt(long millis) {
        arrivals.add(new Arrival(offset + filled, millis));
    }

    /** Ends the slice, and returns how many lines it had, blank ones included. */
    public long finish() {
        cutBlock(true);
        return number;
    }

    private void cutBlock(boolean last) {
        lines.used = Math.max(lines.used, filled);

        int rest = cutWholeLines();
        rest = pastNuls(lines.text, rest, filled);
        boolean tooLong = filled - rest > MAX_LINE_BYTES + 1;
        if (rest < filled && (last || tooLong)) {
            add(rest, filled, offset + rest, false);
            insideLongLine = tooLong;
            rest = filled;
        }
        pass();
        System.arraycopy(lines.text, rest, lines.text, 0, filled - rest);
        offset += rest;
        filled -= rest;
        lines.used = 0;
        wanted = Math.max(BLOCK_BYTES, filled * 2);
    }

    /** Returns where the unfinished rest starts. */
    private int cutWholeLines() {
        byte[] text = lines.text;
        int limit = filled;
        int start = 0;
        long seen = 0;
        for (int at = 0; at < limit; at += Long.BYTES) {
            long word = Bytes.wholeWord(text, at);
            // Subtracting one sets the top bit of a NUL, so that lines with NULs leave the fast path as well.
            long unusual = word | (word - ONES);
            seen |= unusual;
            for (long found = Bytes.matches(word, LINE_FEEDS); found != 0; found &= found - 1) {
                int end = at + Bytes.first(found);
                if (end < limit) {
                    add(start, end, offset + start, Bytes.isAscii(seen));
                    start = end + 1;
                    seen = unusual;
                }
            }
        }
        return start;
    }

    /** Adds one line. NUL bytes at either end of it are padding that a file system left, and no part of the line. */
    private void add(int lineStart, int lineEnd, long startOffset, boolean isPlainAscii) {
        number++;
        takeArrivalsUpTo(startOffset);
        byte[] text = lines.text;
        int from = isPlainAscii ? lineStart : pastNuls(text, lineStart, lineEnd);
        int to = lineEnd > from && text[lineEnd - 1] == '\r' ? lineEnd - 1 : lineEnd;
        while (!isPlainAscii && to > from && text[to - 1] == 0) {
            to--;
        }
        long lineOffset = startOffset + from - lineStart;
        if (lineOffset < firstRecord) {
            return;
        }
        if (to - from > MAX_LINE_BYTES) {
            lines.add(from, from + EXCERPT_BYTES, lineOffset, number, TOO_LONG);
        } else if (Bytes.trimStart(text, from, to) == to) {
            return;
        } else if (text[to - 1] == CUT_SHORT) {
            lines.add(from, to - 1, lineOffset, number, UNFINISHED);
        } else if (isPlainAscii) {
            lines.add(from, to, lineOffset, number, null);
        } else if (Bytes.find(text, from, to, 0) < to) {
            lines.add(from, to, lineOffset, number, HOLED);
        } else {
            decoder.add(lines, from, to, lineOffset, number);
        }
        if (lines.size() == Lines.CAPACITY) {
            pass();
        }
    }

    private void takeArrivalsUpTo(long lineOffset) {
        while (!arrivals.isEmpty() && arrivals.element().offset() <= lineOffset) {
            lines.arrival = arrivals.remove().millis();
        }
    }

    private static int pastNuls(byte[] text, int from, int to) {
        int at = from;
        while (at < to && text[at] == 0) {
            at++;
        }
        return at;
    }

    private void pass() {
        if (lines.size() > 0) {
            next.accept(lines);
            lines.clear();
        }
    }
}
