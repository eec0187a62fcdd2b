package dev.clicksieve.adapters.file.output;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * What one commit put into an output folder, and how it moved the source's marks. It is stored as JSON in the output
 * folder, so that it outlives a store that loses the commit.
 *
 * @param format the name of the {@link FileFormat} that the lines were staged for
 */
record Manifest(long number, String id, String format, Map<String, String> marks, List<StagedFile> files) {

    Manifest withFiles(UnaryOperator<StagedFile> change) {
        return new Manifest(
                number, id, format, marks, files.stream().map(change).toList());
    }
}
