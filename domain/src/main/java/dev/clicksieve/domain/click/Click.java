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

/** A line that has been parsed. It is a plain class of arrays, so that each of Spark's serializers can carry it. */
@Api
public final class Click implements Serializable {
    // ClickBytes says what these hold.
    final String[] names;
    final byte[] text;
    final int[] bounds;
    final long millis;

    public Click(Map<String, String> fields, Instant time, String line) {
        this(ClickBytes.of(fields, time, line));
    }

    Click(ClickBytes bytes) {
        this.names = bytes.names;
        this.text = bytes.text;
        this.bounds = bytes.bounds;
        this.millis = bytes.millis;
    }

    /** The value of a field, whatever the case of its name. A missing value is empty text. */
    public String get(String field) {
        int found = Case.indexOf(Arrays.asList(names), field);
        return found < 0 ? "" : value(found);
    }

    /** A copy of the line's own fields in order, then of those that tables added, named {@code table.column}. */
    public Map<String, String> fields() {
        Map<String, String> fields = new LinkedHashMap<>();
        for (int i = 0; i < names.length; i++) {
            fields.put(names[i], value(i));
        }
        return fields;
    }

    public Instant time() {
        return Instant.ofEpochMilli(millis);
    }

    /** The line as it was read, without its line end. */
    public String line() {
        return value(names.length);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Click click
                && millis == click.millis
                && Arrays.equals(names, click.names)
                && IntStream.rangeClosed(0, names.length).allMatch(i -> value(i).equals(click.value(i)));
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
        return new String(text, bounds[2 * index], bounds[2 * index + 1] - bounds[2 * index], UTF_8);
    }
}
