package dev.clicksieve.application.reference;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.format.CsvCells;
import dev.clicksieve.domain.format.CsvHeader;
import dev.clicksieve.domain.format.LineSink;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.table.Lookup;
import dev.clicksieve.domain.table.Rows;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Case;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A version of a table file: CSV with a header, in which a quoted value may have line breaks. */
final class TableVersion extends FileVersion {
    private final List<String> columns = new ArrayList<>();
    private final int[] cellOfColumn;
    private final int keyCell;
    private final int width;
    private final int headerLines;
    private final char separator;

    /** Reads the header, and refuses one that lacks the key or a needed column. */
    TableVersion(Table table, Set<String> needed, ReferenceFile file, Origin.File origin, ReferenceFile.Stamp stamp) {
        super(file, origin.encoding(), stamp);
        Set<String> names = new LinkedHashSet<>(List.of(table.key()));
        names.addAll(needed);
        CsvHeader header = CsvHeader.find(head(), UTF_8, CsvHeader.separators(origin.separator()), names)
                .getOrElseThrow(cause -> new Refusal(file + " " + cause));
        header.names().stream().filter(name -> !name.isEmpty()).distinct().forEach(columns::add);
        cellOfColumn = columns.stream().mapToInt(header.names()::indexOf).toArray();
        keyCell = Case.indexOf(header.names(), table.key());
        width = header.names().size();
        headerLines = header.lines();
        separator = header.separator();
    }

    List<String> columns() {
        return columns;
    }

    @Override
    public boolean isJoinable() {
        return true;
    }

    @Override
    @Nullable
    Entry read(TextLines lines) {
        CsvCells cells = new CsvCells(separator);
        for (String line = lines.next(); line != null; line = lines.next()) {
            long number = lines.number();
            byte[] record = number > headerLines ? split(line, lines, cells) : null;
            if (record != null && cells.filled(record) > 0) {
                List<String> values = cells.values(record);
                if (values.size() < width || cells.filled(record) > width) {
                    throw lines.fault(number, "the row has " + values.size() + " cells and the header " + width);
                }
                return new Entry(
                        values.get(keyCell),
                        Arrays.stream(cellOfColumn).mapToObj(values::get).toList(),
                        number);
            }
        }
        return null;
    }

    @Override
    public Assembled assemble(Iterator<Entry> entries, Notices notices) {
        Rows rows = new Rows(columns);
        long[] lineOfRow = new long[16];
        while (entries.hasNext()) {
            Entry entry = entries.next();
            int next = rows.size();
            int row = rows.add(entry.key(), entry.values());
            if (row == next) {
                lineOfRow = row < lineOfRow.length ? lineOfRow : Arrays.copyOf(lineOfRow, row * 2);
                lineOfRow[row] = entry.line();
            } else if (!rows.row(row).equals(entry.values())) {
                throw conflict(entry.key(), lineOfRow[row], entry.line());
            }
        }
        return new Assembled(rows, rows.size());
    }

    @Override
    public Reference asking(Function<Set<String>, List<Entry>> entriesOf) {
        return Lookup.of(
                columns,
                () -> keys -> entriesOf.apply(keys).stream()
                        .collect(Collectors.toMap(Entry::key, Entry::values, (first, again) -> first)));
    }

    @Override
    Optional<String> emptiness() {
        try (Cursor rows = open()) {
            return rows.hasNext()
                    ? Optional.empty()
                    : Optional.of(file + " has only its header, but the table had rows before;"
                            + " restore it, or give it at least one row");
        }
    }

    /** Splits the record that starts with this line, taking more lines while a quote is open. */
    private static byte[] split(String first, TextLines lines, CsvCells cells) {
        long start = lines.number();
        byte[] record = first.getBytes(UTF_8);
        Rejection rejection = cells.split(record, 0, record.length);
        for (StringBuilder text = new StringBuilder(first); CsvCells.OPEN_QUOTE.equals(rejection); ) {
            text.append(lines.lineEnd());
            String line = lines.next();
            if (line == null || text.append(line).length() > LineSink.MAX_LINE_BYTES) {
                throw lines.fault(start, "a quote is not closed");
            }
            if (line.replace("\"\"", "").indexOf('"') >= 0) {
                record = text.toString().getBytes(UTF_8);
                rejection = cells.split(record, 0, record.length);
            }
        }
        if (rejection != null) {
            throw lines.fault(start, rejection.detail());
        }
        return record;
    }

    private byte[] head() {
        StringBuilder head = new StringBuilder();
        try (TextLines lines = new TextLines(file, encoding)) {
            for (String line = lines.next();
                    line != null && lines.number() <= CsvHeader.MAX_LINES;
                    line = lines.next()) {
                head.append(line).append('\n');
            }
        }
        return head.toString().getBytes(UTF_8);
    }
}
