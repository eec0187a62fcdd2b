package dev.clicksieve.adapters.file;

import tools.jackson.jr.ob.JSON;

/** How the files of an output folder are written. */
public enum OutputFormat {
    JSON("jsonl"),
    PARQUET("parquet");

    final String extension;

    OutputFormat(String extension) {
        this.extension = extension;
    }

    RecordFiles files() {
        return this == JSON ? new JsonFiles() : new ParquetFiles();
    }
}
