package dev.clicksieve.domain.format;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.FieldValues;
import io.vavr.control.Either;
import java.util.ArrayList;
import java.util.List;

/**
 * One line of CSV, split into cells by RFC 4180. Spaces may stand around a quoted cell.
 *
 * @param cells without their quotes, and not yet trimmed
 */
record CsvLine(List<String> cells) {
    static Either<Rejection, CsvLine> split(String line, char separator) {
        List<String> cells = new ArrayList<>();
        for (int start = 0, end; start <= line.length(); start = end + 1) {
            int first = skipSpaces(line, start, separator);
            if (!line.startsWith("\"", first)) {
                end = line.indexOf(separator, first) < 0 ? line.length() : line.indexOf(separator, first);
                cells.add(line.substring(start, end));
                continue;
            }
            int close = closingQuote(line, first);
            if (close < 0) {
                return badQuote("a quote is not closed; a log cannot have a line break inside a value");
            }
            end = skipSpaces(line, close + 1, separator);
            if (end < line.length() && line.charAt(end) != separator) {
                return badQuote("text follows a closing quote");
            }
            cells.add(line.substring(first + 1, close).replace("\"\"", "\""));
        }
        return Either.right(new CsvLine(cells));
    }

    /** The number of cells up to the last one that is not empty. */
    int filled() {
        int filled = cells.size();
        while (filled > 0 && FieldValues.trim(cells.get(filled - 1)).isEmpty()) {
            filled--;
        }
        return filled;
    }

    private static int closingQuote(String line, int open) {
        int quote = line.indexOf('"', open + 1);
        while (quote >= 0 && line.startsWith("\"\"", quote)) {
            quote = line.indexOf('"', quote + 2);
        }
        return quote;
    }

    /** A tab is a space, unless it is the separator. */
    private static int skipSpaces(String line, int from, char separator) {
        int at = from;
        while (at < line.length() && FieldValues.isSpace(line.charAt(at)) && line.charAt(at) != separator) {
            at++;
        }
        return at;
    }

    private static Either<Rejection, CsvLine> badQuote(String detail) {
        return Either.left(new Rejection(Reason.BAD_QUOTE, detail));
    }
}
