package dev.clicksieve.adapters.file.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.adapters.file.volume.Volume;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.List;
import java.util.function.BooleanSupplier;

/** The formats of the published files. Manifests store the names of these constants. */
public enum FileFormat {
    JSON("jsonl", 256L << 20) {
        @Override
        RecordWriter writerOf(String kind, OutputStream out) {
            return new JsonWriter(out);
        }

        @Override
        void merge(String kind, Volume volume, List<Volume.Entry> files, OutputStream out) throws IOException {
            for (Volume.Entry file : files) {
                try (Content content = volume.open(file.path())) {
                    content.stream().transferTo(out);
                }
            }
        }

        @Override
        void copy(String kind, Volume volume, List<Volume.Entry> files, BooleanSupplier keepsNext, OutputStream out)
                throws IOException {
            for (Volume.Entry file : files) {
                // This encoding leaves every byte as it is.
                try (BufferedReader lines =
                        new BufferedReader(new InputStreamReader(volume.open(file.path()).stream(), ISO_8859_1))) {
                    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                        if (keepsNext.getAsBoolean()) {
                            out.write(line.getBytes(ISO_8859_1));
                            out.write('\n');
                        }
                    }
                }
            }
        }
    },

    PARQUET("parquet", 32L << 20) {
        @Override
        RecordWriter writerOf(String kind, OutputStream out) {
            return new ParquetWriter(kind, out);
        }

        @Override
        void copy(String kind, Volume volume, List<Volume.Entry> files, BooleanSupplier keepsNext, OutputStream out)
                throws IOException {
            RecordWriter writer = writerOf(kind, out);
            for (Volume.Entry file : files) {
                try (Content content = volume.open(file.path())) {
                    ParquetCopier.copy(content, file.size(), keepsNext, writer);
                }
            }
            writer.finish();
        }
    };

    final String extension;

    /** A file is ended once it has about this size. */
    final long fileBytes;

    FileFormat(String extension, long fileBytes) {
        this.extension = extension;
        this.fileBytes = fileBytes;
    }

    abstract RecordWriter writerOf(String kind, OutputStream out);

    /** Writes all the records of some files as one file. */
    void merge(String kind, Volume volume, List<Volume.Entry> files, OutputStream out) throws IOException {
        copy(kind, volume, files, () -> true, out);
    }

    /** Is {@link #merge}, but asks about each record in turn. */
    abstract void copy(
            String kind, Volume volume, List<Volume.Entry> files, BooleanSupplier keepsNext, OutputStream out)
            throws IOException;
}
