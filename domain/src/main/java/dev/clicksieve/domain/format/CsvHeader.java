package dev.clicksieve.domain.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.SafeText;
import io.vavr.control.Either;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/**
 * The header of a CSV file, found below any title and under whichever separator the file uses.
 *
 * @param names without empty cells at the end
 * @param cells how many cells the line has, empty ones included
 * @param end the offset of the line after the header
 * @param lines how many lines there are up to that offset
 */
public record CsvHeader(List<String> names, int cells, CsvDialect dialect, int end, int lines) {
    /** How far down a header is looked for. */
    public static final int MAX_LINES = 30;

    /** Finds the widest line that names all the needed columns, or says what is there instead. */
    public static Either<String, CsvHeader> find(byte[] head, Charset encoding, CsvDialect stated, Set<String> needed) {
        List<CsvHeader> rows = rows(head, encoding, stated);
        Comparator<CsvHeader> likeliest = Comparator.comparingLong((CsvHeader row) -> -row.named(needed))
                .thenComparing(row -> needed.isEmpty() && row.names.size() > 1 ? row.lines : Integer.MAX_VALUE)
                .thenComparing(row -> needed.isEmpty() || row.named(needed) > 0 ? -row.names.size() : widthRank(row));
        return rows.stream()
                .min(likeliest)
                .map(header -> header.checked(needed, rows))
                .orElseGet(() -> Either.left("has no header line"));
    }

    /** If no line names a needed column, the error shows the first line that has several cells. */
    private static int widthRank(CsvHeader row) {
        return row.names.size() > 1 ? 0 : 1;
    }

    /** Splits each of the first lines by each of the separators, and returns the results that have any text. */
    static List<CsvHeader> rows(byte[] head, Charset encoding, CsvDialect stated) {
        List<CsvHeader> rows = new ArrayList<>();
        int end = 0;
        int number = 0;
        // Latin-1 has one character for each byte, so the lengths of these lines add up to offsets.
        String[] lines = new String(head, ISO_8859_1).split("(?<=\n)", MAX_LINES + 1);
        for (String bytes : Arrays.copyOf(lines, Math.min(lines.length, MAX_LINES))) {
            String line = new String(bytes.getBytes(ISO_8859_1), encoding).replace("\uFEFF", "");
            end += bytes.length();
            number++;
            for (CsvDialect dialect : stated.candidates()) {
                CsvLine row = CsvLine.split(line, dialect).getOrElse(new CsvLine(List.of()));
                List<String> names = row.cells().stream()
                        .limit(row.filled())
                        .map(FieldValues::normalize)
                        .toList();
                if (!names.isEmpty()) {
                    rows.add(new CsvHeader(names, row.cells().size(), dialect, end, number));
                }
            }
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
                .filter(row -> row.lines < lines && row.dialect.equals(dialect) && row.names.size() * 2 > names.size())
                .findFirst()
                .<Either<String, CsvHeader>>map(row -> Either.left("has its header in line " + lines + ", but line "
                        + row.lines + " above it looks like data; remove one or the other"))
                .orElseGet(() -> Either.right(this));
    }
}
