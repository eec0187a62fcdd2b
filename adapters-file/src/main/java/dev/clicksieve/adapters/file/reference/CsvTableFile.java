package dev.clicksieve.adapters.file.reference;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.format.CsvHeader;
import dev.clicksieve.domain.framing.CsvDialect;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.FieldValues;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A table file: CSV with a header, in which a quoted value may have line breaks. */
record CsvTableFile(
        VolumeFile file, String encoding, List<String> header, int headerLines, String separator, int keyIndex)
        implements ReferenceFile.TableFile {
    static CsvTableFile of(VolumeFile file, Origin.File origin, String keyColumn, Set<String> neededColumns) {
        Set<String> needed = new LinkedHashSet<>(List.of(keyColumn));
        needed.addAll(neededColumns);
        try (Stream<ReferenceFile.Entry> lines = file.lines(origin.encoding())) {
            String head = lines.limit(CsvHeader.MAX_LINES)
                    .map(ReferenceFile.Entry::key)
                    .collect(Collectors.joining("\n"));
            CsvHeader header = CsvHeader.find(
                            head.getBytes(UTF_8), UTF_8, CsvDialect.USUAL.separatedBy(origin.separator()), needed)
                    .getOrElseThrow(cause -> new Refusal(file + " " + cause));
            int key = Case.indexOf(header.names(), keyColumn);
            String separator = header.dialect().separator();
            return new CsvTableFile(file, origin.encoding(), header.names(), header.lines(), separator, key);
        }
    }

    @Override
    public List<String> columns() {
        return header.stream().filter(name -> !name.isEmpty()).distinct().toList();
    }

    @Override
    public Stream<ReferenceFile.Entry> rows() {
        int[] indexOfColumn = columns().stream().mapToInt(header::indexOf).toArray();
        CsvReader.CsvReaderBuilder dialect = CsvReader.builder()
                .fieldSeparator(separator)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false);
        return file.records(encoding, headerLines, dialect)
                .filter(row -> hasValueFrom(0, row))
                .map(row -> entryOf(row, indexOfColumn));
    }

    private ReferenceFile.Entry entryOf(CsvRecord row, int[] indexOfColumn) {
        if (row.getFieldCount() < header.size() || hasValueFrom(header.size(), row)) {
            throw file.errorAt(
                    row.getStartingLineNumber(),
                    "the row has " + row.getFieldCount() + " cells and the header " + header.size());
        }
        String[] values = new String[indexOfColumn.length];
        Arrays.setAll(values, column -> FieldValues.normalize(row.getField(indexOfColumn[column])));
        return new ReferenceFile.Entry(
                FieldValues.normalize(row.getField(keyIndex)), List.of(values), row.getStartingLineNumber());
    }

    private static boolean hasValueFrom(int first, CsvRecord row) {
        for (int cell = first; cell < row.getFieldCount(); cell++) {
            if (!FieldValues.trim(row.getField(cell)).isEmpty()) {
                return true;
            }
        }
        return false;
    }
}
