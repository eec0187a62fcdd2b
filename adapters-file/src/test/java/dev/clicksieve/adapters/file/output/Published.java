package dev.clicksieve.adapters.file.output;

import dev.clicksieve.domain.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalInputFile;

/** What a reader sees of one kind of lines. */
public final class Published {
    private Published() {}

    public static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.exists(folder) ? Files.list(folder) : Stream.empty()) {
            return files.sorted().toList();
        }
    }

    /** The records of all files, in the order of their names. */
    public static List<Map<String, String>> in(Path folder) throws IOException {
        List<Map<String, String>> records = new ArrayList<>();
        for (Path file : filesIn(folder)) {
            if (file.toString().endsWith(".jsonl")) {
                Files.readAllLines(file).forEach(line -> records.add(Json.readObject(line)));
                continue;
            }
            try (ParquetReader<Group> rows = parquetReaderOf(file)) {
                for (Group row = rows.read(); row != null; row = rows.read()) {
                    records.add(valuesOf(row));
                }
            }
        }
        return records;
    }

    public static List<String> valuesIn(Path folder, String field) throws IOException {
        return in(folder).stream().map(record -> record.get(field)).toList();
    }

    private static Map<String, String> valuesOf(Group row) {
        Map<String, String> values = new LinkedHashMap<>();
        for (int column = 0; column < row.getType().getFieldCount(); column++) {
            if (row.getFieldRepetitionCount(column) > 0) {
                values.put(row.getType().getFieldName(column), row.getValueToString(column, 0));
            }
        }
        return values;
    }

    /** It does without Hadoop's configuration, which is slow to load. */
    private static ParquetReader<Group> parquetReaderOf(Path file) throws IOException {
        return new ParquetReader.Builder<Group>(new LocalInputFile(file), new PlainParquetConfiguration()) {
            @Override
            protected GroupReadSupport getReadSupport() {
                return new GroupReadSupport();
            }
        }.build();
    }
}
