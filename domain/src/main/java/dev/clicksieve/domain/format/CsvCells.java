package dev.clicksieve.domain.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.Bytes;
import dev.clicksieve.domain.text.FieldValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Splits one CSV record into cells, by RFC 4180, for logs and tables alike. One thread reuses it for each record. */
public final class CsvCells {
    /** The record ends inside quotes: in a table it goes on in the next line. */
    public static final Rejection OPEN_QUOTE =
            new Rejection(Reason.BAD_QUOTE, "a quote is not closed; a log cannot have a line break inside a value");

    private static final Rejection TEXT_AFTER_QUOTE = new Rejection(Reason.BAD_QUOTE, "text follows a closing quote");
    private static final long QUOTES = Bytes.repeated('"');

    private final byte[] separator;
    private final long separators;
    private int[] starts = new int[32];
    private int[] ends = new int[32];
    private int size;

    /** Whether the record has a quote anywhere. Only then is {@link #escaped} kept up. */
    private boolean hasQuotes;

    private final BitSet escaped = new BitSet();

    public CsvCells(char separator) {
        this.separator = String.valueOf(separator).getBytes(UTF_8);
        this.separators = Bytes.repeated(separator);
    }

    /** Finds the cells of {@code text[from, to)}, or says why it cannot. */
    public @Nullable Rejection split(byte[] text, int from, int to) {
        hasQuotes = separator.length > 1 || !splitPlain(text, from, to);
        return hasQuotes ? splitQuoted(text, from, to) : null;
    }

    /** The trimmed values of the record that was split last. */
    public List<String> values(byte[] text) {
        List<String> values = new ArrayList<>(size);
        for (int cell = 0; cell < size; cell++) {
            values.add(FieldValues.normalize(value(text, cell)));
        }
        return values;
    }

    String value(byte[] text, int cell) {
        int from = Bytes.trimStart(text, starts[cell], ends[cell]);
        String value = Bytes.string(text, from, Bytes.trimEnd(text, from, ends[cell]));
        return isEscaped(cell) ? value.replace("\"\"", "\"") : value;
    }

    int size() {
        return size;
    }

    /** How many cells there are up to the last that is not empty. */
    public int filled(byte[] text) {
        int filled = size;
        while (filled > 0 && Bytes.trimStart(text, starts[filled - 1], ends[filled - 1]) == ends[filled - 1]) {
            filled--;
        }
        return filled;
    }

    int start(int cell) {
        return starts[cell];
    }

    int end(int cell) {
        return ends[cell];
    }

    boolean hasQuotes() {
        return hasQuotes;
    }

    boolean isEscaped(int cell) {
        return hasQuotes && escaped.get(cell);
    }

    /** The common case. Gives up at the first quote. */
    private boolean splitPlain(byte[] text, int from, int to) {
        if (to + Long.BYTES > text.length) {
            return false;
        }
        int[] cellStarts = starts;
        int[] cellEnds = ends;
        int count = 0;
        long quotes = 0;
        cellStarts[0] = from;
        for (int at = from; at < to; at += Long.BYTES) {
            long word = Bytes.wholeWord(text, at);
            if (to - at < Long.BYTES) {
                word &= ~(-1L << (8 * (to - at)));
            }
            quotes |= Bytes.matches(word, QUOTES);
            for (long found = Bytes.matches(word, separators); found != 0; found &= found - 1) {
                if (count + 1 == cellStarts.length) {
                    return false;
                }
                int end = at + Bytes.first(found);
                cellEnds[count++] = end;
                cellStarts[count] = end + 1;
            }
        }
        cellEnds[count] = to;
        size = count + 1;
        return quotes == 0;
    }

    private @Nullable Rejection splitQuoted(byte[] text, int from, int to) {
        size = 0;
        escaped.clear();
        for (int start = from; start <= to; ) {
            int first = pastSpaces(text, start, to);
            int end;
            if (first < to && text[first] == '"') {
                int close = closingQuote(text, first + 1, to);
                if (close == to) {
                    return OPEN_QUOTE;
                }
                add(first + 1, close);
                end = pastSpaces(text, close + 1, to);
                if (end < to && !isSeparator(text, end, to)) {
                    return TEXT_AFTER_QUOTE;
                }
            } else {
                end = nextSeparator(text, first, to);
                add(start, end);
            }
            start = end + separator.length;
        }
        return null;
    }

    private int closingQuote(byte[] text, int from, int to) {
        int quote = Bytes.find(text, from, to, '"');
        while (quote + 1 < to && text[quote + 1] == '"') {
            escaped.set(size);
            quote = Bytes.find(text, quote + 2, to, '"');
        }
        return quote;
    }

    private int nextSeparator(byte[] text, int from, int to) {
        int at = Bytes.find(text, from, to, separator[0]);
        while (at < to && !isSeparator(text, at, to)) {
            at = Bytes.find(text, at + 1, to, separator[0]);
        }
        return at;
    }

    private boolean isSeparator(byte[] text, int at, int to) {
        return separator.length == 1
                ? text[at] == separator[0]
                : Arrays.equals(text, at, Math.min(to, at + separator.length), separator, 0, separator.length);
    }

    private int pastSpaces(byte[] text, int from, int to) {
        int at = from;
        while (at < to && Bytes.isSpace(text[at]) && text[at] != separator[0]) {
            at++;
        }
        return at;
    }

    private void add(int from, int to) {
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, size * 2);
            ends = Arrays.copyOf(ends, size * 2);
        }
        starts[size] = from;
        ends[size++] = to;
    }
}
