package dev.clicksieve.domain.click;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.text.Case;
import java.io.Serializable;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A line that has been parsed. It is made of plain classes and arrays, so that each of Spark's serializers can carry it. */
@Api
public final class Click implements Serializable {
    final ClickBytes bytes;

    public Click(Map<String, String> fields, Instant time, String line) {
        this(ClickBytes.of(fields, time, line));
    }

    Click(ClickBytes bytes) {
        this.bytes = bytes;
    }

    /** The value of a field, whatever the case of its name. A missing value is empty text. */
    public String get(String field) {
        int found = Case.indexOf(Arrays.asList(bytes.names), field);
        return found < 0 ? "" : value(found);
    }

    /** A copy of the line's own fields in order, then of those that tables added, named {@code table.column}. */
    public Map<String, String> fields() {
        Map<String, String> fields = new LinkedHashMap<>();
        for (int i = 0; i < bytes.names.length; i++) {
            fields.put(bytes.names[i], value(i));
        }
        return fields;
    }

    public Instant time() {
        return Instant.ofEpochMilli(bytes.millis);
    }

    /** The line as it was read, without its line end. */
    public String line() {
        return value(bytes.names.length);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Click click
                && bytes.millis == click.bytes.millis
                && Arrays.equals(bytes.names, click.bytes.names)
                && IntStream.rangeClosed(0, bytes.names.length).allMatch(i -> value(i).equals(click.value(i)));
    }

    @Override
    public int hashCode() {
        return line().hashCode();
    }

    @Override
    public String toString() {
        return fields().toString();
    }

    private String value(int index) {
        return new String(bytes.text, bytes.start(index), bytes.end(index) - bytes.start(index), UTF_8);
    }
}
