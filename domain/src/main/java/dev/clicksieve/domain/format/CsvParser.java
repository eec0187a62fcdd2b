package dev.clicksieve.domain.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import java.util.List;

/** Reads CSV lines of a known width. */
final class CsvParser implements Layout.Parser {
    private final CsvCells cells;
    private final HeaderLine header;
    private final int width;
    private final int[] cellOfColumn;

    CsvParser(List<String> fields, char separator, int[] cellOfColumn) {
        this.cells = new CsvCells(separator);
        this.header = new HeaderLine(fields);
        this.width = fields.size();
        this.cellOfColumn = cellOfColumn;
    }

    @Override
    public void parse(byte[] text, int from, int to, Layout.Values out) {
        Rejection rejection = cells.split(text, from, to);
        if (rejection != null) {
            out.reject(rejection.reason(), rejection.detail());
            return;
        }
        int filled = cells.filled(text);
        if (filled == 0) {
            out.ignore();
        } else if (cells.hasQuotes() && closesEarlierQuote(text, from)) {
            out.reject(
                    Reason.BAD_QUOTE,
                    "closes a quote of an earlier line; a log cannot have a line break inside a value");
        } else if (cells.size() < width) {
            out.reject(Reason.TOO_FEW_FIELDS, "has " + cells.size() + " of " + width + " fields");
        } else if (filled > width) {
            out.reject(Reason.TOO_MANY_FIELDS, "has " + filled + " fields instead of " + width);
        } else if (header.mayStartWith(text, cells.start(0), cells.end(0)) && header.is(cells.values(text))) {
            out.ignore();
        } else {
            fill(text, out);
        }
    }

    private void fill(byte[] text, Layout.Values out) {
        for (int column = 0; column < cellOfColumn.length; column++) {
            int cell = cellOfColumn[column];
            if (cells.isEscaped(cell)) {
                byte[] value = cells.value(text, cell).getBytes(UTF_8);
                out.copy(column, value, 0, value.length);
            } else {
                out.set(column, cells.start(cell), cells.end(cell));
            }
        }
    }

    /**
     * The last piece of a record that was broken inside quotes starts with text that ends in an unpaired quote. It is
     * told by its own shape, as the line before it may be in another slice.
     */
    private boolean closesEarlierQuote(byte[] text, int lineStart) {
        int end = cells.end(0);
        if (cells.start(0) != lineStart || end == lineStart || text[end - 1] != '"') {
            return false;
        }
        int quotes = 0;
        for (int at = lineStart; at < end; at++) {
            quotes += text[at] == '"' ? 1 : 0;
        }
        return quotes % 2 == 1;
    }
}
