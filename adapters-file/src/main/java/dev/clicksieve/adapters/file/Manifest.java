package dev.clicksieve.adapters.file;

import dev.clicksieve.domain.text.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What one commit put into an output folder, and how it moved the source's marks. It outlives a store that loses the commit.
 *
 * @param files below the output folder
 */
record Manifest(String id, List<String> files, Map<String, String> marks) {
    /** The first line is the id and the files, and the second the marks, both as JSON. */
    static Manifest parse(String text) {
        List<String> lines = text.lines().toList();
        List<String> idAndFiles = Json.readArray(lines.get(0));
        return new Manifest(idAndFiles.get(0), idAndFiles.subList(1, idAndFiles.size()), Json.readObject(lines.get(1)));
    }

    String text() {
        return Json.write(Stream.concat(Stream.of(id), files.stream()).toList()) + "\n" + Json.write(marks) + "\n";
    }
}
