package dev.clicksieve.domain.click;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Serializable;
import java.time.Instant;
import java.util.Iterator;
import java.util.Map;

/**
 * What a {@link Click} is made of, for those who make or write millions of them. A click shares these arrays, so nobody
 * may change them.
 */
public final class ClickBytes implements Serializable {
    /** The clicks of one layout share it, so a writer can tell by its identity that it knows the fields. */
    public final String[] names;

    /** UTF-8, in which the values and the line lie in any order. A value may be a part of the line. */
    public final byte[] text;

    /** The start and the end of each value in the text, and last those of the line. */
    public final int[] bounds;

    public final long millis;

    public ClickBytes(String[] names, byte[] text, int[] bounds, long millis) {
        this.names = names;
        this.text = text;
        this.bounds = bounds;
        this.millis = millis;
    }

    public static ClickBytes of(Click click) {
        return click.bytes;
    }

    static ClickBytes of(Map<String, String> fields, Instant time, String line) {
        ByteArrayOutputStream text = new ByteArrayOutputStream(2 * line.length());
        int[] bounds = new int[2 * fields.size() + 2];
        Iterator<String> values = fields.values().iterator();
        for (int i = 0; i < bounds.length; i += 2) {
            bounds[i] = text.size();
            text.writeBytes((values.hasNext() ? values.next() : line).getBytes(UTF_8));
            bounds[i + 1] = text.size();
        }
        return new ClickBytes(fields.keySet().toArray(String[]::new), text.toByteArray(), bounds, time.toEpochMilli());
    }

    public Click toClick() {
        return new Click(this);
    }

    /** Where the value of a field starts. The line counts as the field after the last. */
    public int start(int field) {
        return bounds[2 * field];
    }

    public int end(int field) {
        return bounds[2 * field + 1];
    }
}
