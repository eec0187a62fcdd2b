package dev.clicksieve.adapters.file;

import dev.clicksieve.domain.text.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one commit put into an output folder, and how it moved the source's marks. It outlives a store that loses the
 * commit.
 */
record Manifest(String id, Map<String, String> marks, List<OutputFile> files) {
    /** The first line is the id, the second the marks as JSON, and each further one a file. */
    static Manifest parse(String text) {
        List<String> lines = text.lines().toList();
        return new Manifest(lines.get(0), Json.readObject(lines.get(1)), OutputFile.in(lines.subList(2, lines.size())));
    }

    String text() {
        return Stream.concat(Stream.of(id, Json.write(marks)), files.stream().map(OutputFile::line))
                .collect(Collectors.joining("\n", "", "\n"));
    }
}
