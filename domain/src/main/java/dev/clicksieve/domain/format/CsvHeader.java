package dev.clicksieve.domain.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.text.Bytes;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.SafeText;
import io.vavr.control.Either;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * The header of a CSV file, found below any title and under whichever separator the file uses.
 *
 * @param names without empty cells at the end
 * @param cells with them
 * @param end the offset of the line after the header
 * @param lines how many lines there are up to that offset
 */
public record CsvHeader(List<String> names, int cells, char separator, int end, int lines) {
    /** How far down a header is looked for. */
    public static final int MAX_LINES = 30;

    /** The separators to try: the stated one, or else those that spreadsheets write. */
    public static String separators(String stated) {
        return stated.isEmpty() ? ",;\t|" : stated;
    }

    /** Finds the widest line that names all the needed columns, or says what is there instead. */
    public static Either<String, CsvHeader> find(byte[] head, Charset encoding, String separators, Set<String> needed) {
        List<CsvHeader> rows = rows(head, encoding, separators);
        Comparator<CsvHeader> likeliest = Comparator.comparingLong((CsvHeader row) -> -row.named(needed))
                .thenComparing(row -> needed.isEmpty() && row.names.size() > 1 ? row.lines : Integer.MAX_VALUE)
                .thenComparing(row -> needed.isEmpty() || row.named(needed) > 0 ? -row.names.size() : widthRank(row));
        return rows.stream()
                .min(likeliest)
                .map(header -> header.checked(needed, rows))
                .orElseGet(() -> Either.left("has no header line"));
    }

    /** Of lines that name nothing, the first with several cells is the one to show the user. */
    private static int widthRank(CsvHeader row) {
        return row.names.size() > 1 ? 0 : 1;
    }

    /** Every way to read each of the first lines that has any text. */
    static List<CsvHeader> rows(byte[] head, Charset encoding, String separators) {
        List<CsvHeader> rows = new ArrayList<>();
        for (int start = 0, line = 1; start < head.length && line <= MAX_LINES; line++) {
            int end = Math.min(head.length, Bytes.find(head, start, head.length, '\n') + 1);
            byte[] text = new String(head, start, end - start, encoding)
                    .replace("\uFEFF", "")
                    .getBytes(UTF_8);
            for (int i = 0; i < separators.length(); i++) {
                char separator = separators.charAt(i);
                CsvCells cells = new CsvCells(separator);
                if (cells.split(text, 0, text.length) == null && cells.filled(text) > 0) {
                    List<String> names = List.copyOf(cells.values(text).subList(0, cells.filled(text)));
                    rows.add(new CsvHeader(names, cells.size(), separator, end, line));
                }
            }
            start = end;
        }
        return rows;
    }

    long named(Set<String> needed) {
        return needed.stream().filter(name -> Case.indexOf(names, name) >= 0).count();
    }

    private Either<String, CsvHeader> checked(Set<String> needed, List<CsvHeader> rows) {
        for (String name : needed) {
            int column = Case.indexOf(names, name);
            if (column < 0) {
                return Either.left("has no column " + SafeText.quoted(name) + "; line " + lines + " has "
                        + SafeText.excerpt(String.join(", ", names), 400));
            }
            if (names.lastIndexOf(names.get(column)) != column) {
                return Either.left("has two columns named " + SafeText.quoted(name) + " in line " + lines);
            }
        }
        return rows.stream()
                .filter(row -> row.lines < lines && row.separator == separator && row.names.size() * 2 > names.size())
                .findFirst()
                .<Either<String, CsvHeader>>map(row -> Either.left("has its header in line " + lines + ", but line "
                        + row.lines + " above it looks like data; remove one or the other"))
                .orElseGet(() -> Either.right(this));
    }
}
