package dev.clicksieve.application.text;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Windowing;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.function.Function;

/**
 * The chosen rows of a count as a file that explains itself once it has been saved and passed on. Its name and each of its rows
 * say which period they are of.
 *
 * @param count as it is stored
 * @param now ends a period that has no end
 */
public record Spreadsheet(Count count, ZoneId zone, Selection selection, Instant now) {

    private static final DateTimeFormatter SECOND = DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HHmmss", Locale.ROOT);

    /** Whole days are named by the first and the last, as in {@code report-2024-01-01-to-2024-01-31.csv}. */
    public String fileName() {
        TimeSpan span = span();
        boolean isOfDays = span.hasStart() && isMidnight(span.from()) && isMidnight(span.to());
        String first = !span.hasStart() ? "start" : isOfDays ? dateOf(span.from()) : SECOND.format(local(span.from()));
        String last = isOfDays ? dateOf(span.to() - 1) : SECOND.format(local(span.to()));
        return count.name() + "-" + (first.equals(last) ? first : first + "-to-" + last) + ".csv";
    }

    public String header() {
        return RowText.BYTE_ORDER_MARK + "period_start,period_end,"
                + new RowText(selection.shown(count), selection.isTotal()).csvHeader() + ",partial\n";
    }

    /** Prepares to write the rows. The end of the period is exclusive. */
    public Function<Row, String> lines() {
        Windowing windowing = count.windowing(zone);
        TimeSpan span = span();
        String period = (span.hasStart() ? windowing.textOf(span.from()) : "the start") + ","
                + windowing.textOf(span.to()) + ",";
        return row -> period + RowText.csvLine(row) + (row.isPartial() ? ",true\n" : ",\n");
    }

    private TimeSpan span() {
        TimeSpan whole = selection.spanOf(count, zone);
        return whole.hasEnd() ? whole : new TimeSpan(whole.from(), Math.max(whole.from(), now.getEpochSecond()));
    }

    private boolean isMidnight(long second) {
        return !dateOf(second).equals(dateOf(second - 1));
    }

    private String dateOf(long second) {
        return local(second).toLocalDate().toString();
    }

    private LocalDateTime local(long second) {
        return LocalDateTime.ofInstant(
                Instant.ofEpochSecond(second), count.windowing(zone).windows().zone());
    }
}
