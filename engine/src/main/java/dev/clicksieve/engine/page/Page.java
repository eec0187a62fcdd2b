package dev.clicksieve.engine.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.Wrapper;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.reading.LineDecoder;
import dev.clicksieve.engine.bytes.Bytes;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lines that are not blank, as UTF-8 and without their line ends, and what has become of each. They are few enough to
 * stay in the processor's cache. One thread fills the page again and again.
 */
public final class Page {
    /** The most lines in a page. */
    public static final int CAPACITY = 2048;

    public static final long NO_ARRIVAL = Long.MIN_VALUE;

    private static final int[] EVERY_ROW = IntStream.range(0, CAPACITY).toArray();

    /**
     * The lines, and behind them the values that had to be decoded. {@link #append} may replace the array with a longer
     * one. It has {@link Bytes#SPARE} bytes.
     */
    public byte[] text = new byte[2 * Long.BYTES];

    /** How much of {@link #text} is taken. */
    public int used;

    /** The time of arrival of the lines that are added next. */
    public long arrival = NO_ARRIVAL;

    /** One of the {@link Fates} for each row. */
    public final int[] fates = new int[CAPACITY];

    /** Where the lines come from. */
    public String origin = "";

    /** The {@code Slice.identity} of the lines, if they are of a slice. */
    public String log = "";

    /** The fields that the layout gives every line, or none if each line names its own. */
    public List<String> namedFields = List.of();

    /** Gives the fields of a line that names its own, if the reader was asked to keep them. */
    public IntFunction<Map<String, String>> ownFields = row -> Map.of();

    /** The line of each row, if a join has released the rows. Otherwise it is empty. */
    public List<HeldLine> released = List.of();

    private final int[] starts = new int[CAPACITY];
    private final int[] ends = new int[CAPACITY];
    private final long[] offsets = new long[CAPACITY];
    private final long[] numbers = new long[CAPACITY];
    private final long[] arrivals = new long[CAPACITY];
    private final BitSet decomposed = new BitSet();
    private final BitSet startsInsideLine = new BitSet();
    private final @Nullable Rejected[] rejections = new Rejected[CAPACITY];
    private final List<int[]> rowArrays = new ArrayList<>();
    private int takenRowArrays;
    private int size;
    private boolean hasRejects;
    private long serial;

    /**
     * Why a line is rejected.
     *
     * @param layout the one whose parser has refused the line, if any has
     */
    public record Rejected(Rejection rejection, @Nullable Layout layout) {
        /** The search for a wrapper takes longer than the parser does, so it waits until a line is shown. */
        public Fate.Rejected asFate(Place place, String line) {
            Rejection told = layout == null ? rejection : Wrapper.explain(rejection, layout, line);
            return new Fate.Rejected(place, line, told.reason(), told.detail());
        }
    }

    public int size() {
        return size;
    }

    /** It differs each time that the page is filled. */
    public long serial() {
        return serial;
    }

    public int start(int row) {
        return starts[row];
    }

    public int end(int row) {
        return ends[row];
    }

    public long offset(int row) {
        return offsets[row];
    }

    public Place place(int row) {
        return new Place(origin, offsets[row]);
    }

    /** Counted from 1 at the start of the slice, blank lines included. */
    public long number(int row) {
        return numbers[row];
    }

    /** How many lines a slice would have if it ended before this row. */
    public long linesBefore(int row) {
        return Math.max(0, numbers[row] - (startsInsideLine.get(row) ? 0 : 1));
    }

    /** When the line arrived, in epoch milliseconds, or {@link #NO_ARRIVAL} if its source does not know. */
    public long arrival(int row) {
        return arrivals[row];
    }

    /** Whether the line has accents as separate characters, which have to be composed in its values. */
    public boolean isDecomposed(int row) {
        return decomposed.get(row);
    }

    public String line(int row) {
        return Bytes.string(text, starts[row], ends[row]);
    }

    /** How many joins the rows have been through. */
    public int joinsPassed() {
        return released.isEmpty() ? 0 : released.get(0).join();
    }

    public void reject(int row, Rejection rejection, @Nullable Layout layout) {
        fates[row] = Fates.rejectedFor(rejection.reason());
        rejections[row] = new Rejected(rejection, layout);
        hasRejects = true;
    }

    public boolean hasRejects() {
        return hasRejects;
    }

    /** The row must have been rejected. */
    public Rejected rejection(int row) {
        return requireNonNull(rejections[row]);
    }

    public Selection everyRow() {
        return new Selection(this, EVERY_ROW, size, null);
    }

    /** Stores text behind the lines, and returns where it starts. */
    public int append(byte[] source, int from, int to) {
        int start = used;
        reserve(start + to - from);
        Bytes.copy(source, from, to - from, text, start);
        used += to - from;
        return start;
    }

    public void reserve(int bytes) {
        if (bytes + Bytes.SPARE > text.length) {
            text = Arrays.copyOf(text, Math.max(bytes + Bytes.SPARE, text.length * 2));
        }
    }

    public void add(int from, int to, long offset, long number) {
        starts[size] = from;
        ends[size] = to;
        offsets[size] = offset;
        numbers[size] = number;
        arrivals[size] = arrival;
        fates[size++] = Fates.PASSED;
    }

    public void addDecoded(LineDecoder.Decoded line, long offset, long number) {
        byte[] utf8 = line.text().getBytes(UTF_8);
        int start = append(utf8, 0, utf8.length);
        decomposed.set(size, !Normalizer.isNormalized(line.text(), Normalizer.Form.NFC));
        add(start, start + utf8.length, offset, number);
        line.rejection().ifPresent(rejection -> reject(size - 1, rejection, null));
    }

    /** Says whether the record that is added next has text before it on its line. */
    public void nextStartsInsideLine(boolean doesSo) {
        startsInsideLine.set(size, doesSo);
    }

    public void keepFirst(int rows) {
        size = rows;
    }

    /** Starts the next page with this many rows, which have no lines. The text stays. */
    public void clear(int rows) {
        size = rows;
        serial++;
        takenRowArrays = 0;
        hasRejects = false;
        decomposed.clear();
        startsInsideLine.clear();
    }

    /** An array for a new selection. The next call gives the same one, unless it has been taken. */
    int[] spareRows() {
        if (takenRowArrays == rowArrays.size()) {
            rowArrays.add(new int[CAPACITY]);
        }
        return rowArrays.get(takenRowArrays);
    }

    int[] takeSpareRows(int[] spare) {
        takenRowArrays++;
        return spare;
    }
}
