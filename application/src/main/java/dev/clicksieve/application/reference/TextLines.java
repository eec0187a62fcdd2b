package dev.clicksieve.application.reference;

import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.format.LineSink;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import org.jspecify.annotations.Nullable;

/** The numbered lines of a list or table file. A failure to read is a {@link Refusal} that names the file and line. */
final class TextLines implements AutoCloseable {
    /** Not a character, so it can only stand for bytes that were not in the encoding. */
    private static final String UNDECODABLE = "\uFFFF";

    private final ReferenceFile file;
    private final String encoding;
    private final Reader reader;
    private final char[] buffer = new char[16 * 1024];
    private final StringBuilder line = new StringBuilder();
    private int at;
    private int filled;
    private long number;
    private String lineEnd = "";

    TextLines(ReferenceFile file, String encoding) {
        this.file = file;
        this.encoding = encoding;
        CharsetDecoder decoder = Charset.forName(encoding)
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(UNDECODABLE);
        try {
            reader = new InputStreamReader(file.open(), decoder);
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    static Refusal unreadable(ReferenceFile file, IOException cause) {
        return new Refusal("cannot read " + file + ": " + cause.getMessage(), cause);
    }

    /** The next line without its end, or null after the last. */
    @Nullable
    String next() {
        if (!hasMore()) {
            return null;
        }
        number++;
        line.setLength(0);
        while (hasMore() && buffer[at] != '\n' && buffer[at] != '\r') {
            line.append(buffer[at++]);
            if (line.length() > LineSink.MAX_LINE_BYTES) {
                throw fault(number, "the line is longer than 1 MiB");
            }
        }
        lineEnd = take('\r') ? (take('\n') ? "\r\n" : "\r") : take('\n') ? "\n" : "";
        if (line.indexOf(UNDECODABLE) >= 0) {
            throw fault(number, "the line is not " + encoding + "; set the file's encoding");
        }
        return line.substring(!line.isEmpty() && line.charAt(0) == '\uFEFF' ? 1 : 0);
    }

    /** Of the line that was read last. */
    long number() {
        return number;
    }

    String lineEnd() {
        return lineEnd;
    }

    Refusal fault(long lineNumber, String cause) {
        return new Refusal(file + ":" + lineNumber + ": " + cause);
    }

    private boolean take(char expected) {
        boolean found = hasMore() && buffer[at] == expected;
        at += found ? 1 : 0;
        return found;
    }

    private boolean hasMore() {
        try {
            if (at == filled) {
                filled = Math.max(0, reader.read(buffer));
                at = 0;
            }
            return at < filled;
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }
}
