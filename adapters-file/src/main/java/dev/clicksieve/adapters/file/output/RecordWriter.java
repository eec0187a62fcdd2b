package dev.clicksieve.adapters.file.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.text.Json;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes the records of one file, a value at a time. The caller closes the stream. */
abstract class RecordWriter {
    static final String TIME = "_time";
    static final String ID = "_id";

    /** A JSON object, as text, of the fields that cannot stand under their own names. */
    static final String OTHER = "_other";

    private static final byte[] NONE = {};

    private final Map<String, String> others = new LinkedHashMap<>();

    /** The array is not kept. */
    abstract void text(String name, byte[] utf8, int from, int to) throws IOException;

    abstract void number(String name, long value) throws IOException;

    abstract void time(long millis) throws IOException;

    /** About how large the file is so far. */
    abstract long bytes();

    abstract void finish() throws IOException;

    /** Is given the value of {@link #OTHER}, or no bytes if the record has none. */
    protected abstract void endRecord(byte[] otherFields) throws IOException;

    final void text(String name, String value) throws IOException {
        byte[] utf8 = value.getBytes(UTF_8);
        text(name, utf8, 0, utf8.length);
    }

    final void other(String name, String value) {
        others.put(name, value);
    }

    final void endRecord() throws IOException {
        endRecord(others.isEmpty() ? NONE : Json.write(others).getBytes(UTF_8));
        others.clear();
    }
}
