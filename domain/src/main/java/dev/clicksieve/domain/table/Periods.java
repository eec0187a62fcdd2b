package dev.clicksieve.domain.table;

import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.time.TimeReader;
import dev.clicksieve.domain.time.TimeText;
import io.vavr.control.Either;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * How a table with {@link Table#validFrom} lies in ordinary {@link Rows}, so that it is stored, cached and broadcast as
 * any other. Each row has a key of its own, which is a space, its start and the table's key. No value of a field starts
 * with a space. The table's key itself has an index row, which lists the starts in the {@code valid-from} column. This
 * is part of the stored format.
 */
public final class Periods {
    /** The start of a row whose cell is empty. */
    public static final long ALWAYS = Long.MIN_VALUE;

    /** The key of each row starts with this, and no row has only this. */
    public static final String PREFIX = " ";

    /** A start is written as so many hexadecimal digits of its epoch milliseconds. */
    public static final int DIGITS = 16;

    private static final Pattern DAY_FIRST = Pattern.compile("^(\\d{1,2})\\.(\\d{1,2})\\.(\\d{4})(?!\\d)");
    private static final Pattern COMPACT = Pattern.compile("^((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)$");
    private static final Pattern EITHER_WAY = Pattern.compile("\\d{1,2}[/-]\\d{1,2}[/-]\\d{2,4}\\b.*");

    private Periods() {}

    /** The row that holds for a key at a time. */
    public static Optional<List<String>> rowAt(Rows rows, Table table, String key, Instant time) {
        return rows.row(key).flatMap(index -> {
            long[] starts = startsIn(index.get(Case.indexOf(rows.columns(), table.validFrom())));
            int inForce = indexAt(starts, 0, starts.length, time.toEpochMilli());
            return inForce < 0 ? Optional.empty() : rows.row(keyOf(key, starts[inForce]));
        });
    }

    /** The index of the latest of some ascending starts that is not after a time, or the index before the first. */
    public static int indexAt(long[] starts, int from, int to, long millis) {
        int before = from - 1;
        // Each step is a choice between two numbers, which the processor need not guess.
        for (int left = to - from; left > 0; left /= 2) {
            int half = (left + 1) / 2;
            before = starts[before + half] <= millis ? before + half : before;
        }
        return before;
    }

    /** Reads a cell of the {@code valid-from} column as epoch milliseconds, or says what is wrong with it. */
    public static Either<String, Long> read(String cell, ZoneId zone) {
        if (FieldValues.isMissing(cell)) {
            return Either.right(ALWAYS);
        }
        String yearFirst = COMPACT.matcher(DAY_FIRST.matcher(cell).replaceFirst("$3-$2-$1"))
                .replaceFirst("$1-$2-$3");
        return TimeReader.ofAnySpelling(zone)
                .read(yearFirst)
                .map(time -> Either.<String, Long>right(time.toEpochMilli()))
                .orElseGet(() -> Either.left((EITHER_WAY.matcher(cell).matches()
                                ? "does not say whether the day or the month is first"
                                : "is not a date")
                        + "; write it as 2024-03-01, or as 2024-03-01 14:30"));
    }

    /** Says when a row starts. */
    public static String since(long start, ZoneId zone) {
        return start == ALWAYS ? "without a start" : "from " + TimeText.of(Instant.ofEpochMilli(start), zone);
    }

    public static String keyOf(String key, long start) {
        return PREFIX + HexFormat.of().toHexDigits(start) + key;
    }

    /** Whether this is the key of a row, and not that of an index row. */
    public static boolean isOfRow(String key) {
        return key.startsWith(PREFIX);
    }

    /** The table's own key, within the key of a row. */
    public static String ownKeyIn(String keyOfRow) {
        return keyOfRow.substring(PREFIX.length() + DIGITS);
    }

    public static long startIn(String keyOfRow) {
        return HexFormat.fromHexDigitsToLong(keyOfRow, PREFIX.length(), PREFIX.length() + DIGITS);
    }

    /** Reads the cell of an index row. */
    public static long[] startsIn(String cell) {
        return IntStream.range(0, cell.length() / DIGITS)
                .mapToLong(nth -> HexFormat.fromHexDigitsToLong(cell, nth * DIGITS, (nth + 1) * DIGITS))
                .toArray();
    }

    static String cellOf(Collection<Long> ascendingStarts) {
        return ascendingStarts.stream()
                .map(start -> HexFormat.of().toHexDigits(start))
                .collect(Collectors.joining());
    }
}
