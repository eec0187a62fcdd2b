package dev.clicksieve.adapters.file.output;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.io.CountingOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.io.SerializedString;
import tools.jackson.core.json.JsonFactory;

/** Writes JSON lines. The library reports a stream's failure as an unchecked {@code JacksonIOException}. */
final class JsonWriter extends RecordWriter {
    private static final JsonFactory JSON =
            JsonFactory.builder().rootValueSeparator("").build();
    private static final DateTimeFormatter WHOLE_SECONDS =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss'.000Z'").withZone(ZoneOffset.UTC);

    private final CountingOutputStream out;
    private final JsonGenerator json;
    private final NameCache<SerializedString> names = new NameCache<>(SerializedString::new);
    private long second = Long.MIN_VALUE;
    private byte[] time = {};

    JsonWriter(OutputStream file) {
        out = new CountingOutputStream(file);
        json = JSON.createGenerator(ObjectWriteContext.empty(), out);
    }

    @Override
    void text(String name, byte[] utf8, int from, int to) {
        name(name).writeUTF8String(utf8, from, to - from);
    }

    @Override
    void number(String name, long value) {
        name(name).writeNumber(value);
    }

    @Override
    void time(long millis) {
        if (Math.floorDiv(millis, 1000) != second) {
            second = Math.floorDiv(millis, 1000);
            time = WHOLE_SECONDS.format(Instant.ofEpochSecond(second)).getBytes(US_ASCII);
        }
        for (int digit = 2, rest = Math.floorMod(millis, 1000); digit <= 4; digit++, rest /= 10) {
            time[time.length - digit] = (byte) ('0' + rest % 10);
        }
        name(TIME).writeRawUTF8String(time, 0, time.length);
    }

    @Override
    long bytes() {
        return out.getCount();
    }

    @Override
    void finish() throws IOException {
        json.flush();
    }

    @Override
    protected void endRecord(byte[] otherFields) {
        if (otherFields.length > 0) {
            text(OTHER, otherFields, 0, otherFields.length);
        }
        json.writeEndObject().writeRaw('\n');
        names.endRecord();
    }

    private JsonGenerator name(String name) {
        if (names.isAtStart()) {
            json.writeStartObject();
        }
        return json.writeName(names.next(name));
    }
}
