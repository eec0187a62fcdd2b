package dev.clicksieve.domain.reference;

import java.io.Serializable;
import java.util.List;

/** Where a blacklist or table gets its content. */
public sealed interface Origin extends Serializable {
    /** Entries written in the pipeline itself. */
    record Values(List<String> entries) implements Origin {}

    /** A file, which is read again when it changes. The separator is for CSV; if it is empty, it is detected. */
    record File(String location, String encoding, String separator) implements Origin {}

    /** One column of a CSV file, for a list. */
    record Column(File file, String name) implements Origin {}

    /** The store, where commands edit it. The encoding and separator are those of files that are loaded into it. */
    record Stored(String encoding, String separator) implements Origin {}

    /** Code of the user's own. */
    record Given(Reference reference) implements Origin {
        /**
         * This text is the same in every process, because a running job's pipeline is compared with a file's by their
         * text.
         */
        @Override
        public String toString() {
            return "code of the user's own";
        }
    }
}
