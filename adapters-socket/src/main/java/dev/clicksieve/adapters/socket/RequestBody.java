package dev.clicksieve.adapters.socket;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.clicksieve.application.port.Failures;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Durations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.eclipse.jetty.http.HttpStatus;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Reads one request's body within the limits, and turns it into lines. It holds its share of the buffers until it is closed. */
final class RequestBody implements AutoCloseable {
    private static final int CHUNK_BYTES = 16 * 1024;
    private static final Pattern ARRAY_START = Pattern.compile("\\s*\\[\\s*[{\\]]");
    private static final JsonFactory JSON = new JsonFactory();

    private final HttpLimits limits;
    private final Semaphore freeBytes;
    private final long start = System.nanoTime();
    private int heldBytes;

    RequestBody(HttpLimits limits, Semaphore freeBytes) {
        this.limits = limits;
        this.freeBytes = freeBytes;
    }

    /** Each of the lines has its line end. */
    byte[] lines(InputStream sent, boolean isGzipped) throws RequestRefused {
        byte[] body;
        try {
            body = readAll(sent, limits.bodyBytes(), "The body");
        } catch (IOException e) {
            throw Failures.causeToShow(e) instanceof TimeoutException
                    ? tooSlow()
                    : new RequestRefused(HttpStatus.BAD_REQUEST_400, "The body was cut short.");
        }
        if (isGzipped) {
            // The JDK's stream would pass over a damaged second member in silence.
            try (InputStream inflating = GzipCompressorInputStream.builder()
                    .setByteArray(body)
                    .setDecompressConcatenated(true)
                    .get()) {
                body = readAll(inflating, limits.inflatedBytes(), "The inflated body");
            } catch (IOException e) {
                throw new RequestRefused(HttpStatus.BAD_REQUEST_400, "The body is not whole gzip data.");
            }
        }
        return ARRAY_START
                        .matcher(new String(body, 0, Math.min(body.length, 1024), ISO_8859_1))
                        .lookingAt()
                ? elementsOf(body)
                : withLineEnd(body);
    }

    @Override
    public void close() {
        freeBytes.release(heldBytes);
    }

    static RequestRefused tooLarge(String what, int most) {
        return new RequestRefused(
                HttpStatus.PAYLOAD_TOO_LARGE_413,
                what + " has more than " + SafeText.number(most) + " bytes. Send the lines in smaller requests.");
    }

    private byte[] readAll(InputStream in, int most, String what) throws IOException, RequestRefused {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] chunk = new byte[CHUNK_BYTES];
        for (int count = in.read(chunk); count >= 0; count = in.read(chunk)) {
            if (all.size() + count > most) {
                throw tooLarge(what, most);
            } else if (System.nanoTime() - start > limits.timeout().toNanos()) {
                throw tooSlow();
            } else if (!freeBytes.tryAcquire(count)) {
                throw new RequestRefused(HttpStatus.SERVICE_UNAVAILABLE_503, "Too many bytes are being sent at once.");
            }
            heldBytes += count;
            all.write(chunk, 0, count);
        }
        return all.toByteArray();
    }

    private RequestRefused tooSlow() {
        return new RequestRefused(
                HttpStatus.REQUEST_TIMEOUT_408,
                "The body took longer than " + Durations.format(limits.timeout()) + ".");
    }

    private static byte[] withLineEnd(byte[] body) {
        if (body.length == 0 || body[body.length - 1] == '\n') {
            return body;
        }
        byte[] lines = Arrays.copyOf(body, body.length + 1);
        lines[body.length] = '\n';
        return lines;
    }

    /** Each element is copied as it was written, so that no number is rounded. Line ends in JSON are only white space, so they become spaces. */
    private static byte[] elementsOf(byte[] array) throws RequestRefused {
        ByteArrayOutputStream lines = new ByteArrayOutputStream(array.length);
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), array)) {
            parser.nextToken();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                int from = (int) parser.currentTokenLocation().getByteOffset();
                parser.skipChildren().finishToken();
                for (int at = from, to = (int) parser.currentLocation().getByteOffset(); at < to; at++) {
                    lines.write(array[at] == '\n' || array[at] == '\r' ? ' ' : array[at]);
                }
                lines.write('\n');
            }
            if (parser.nextToken() == null) {
                return lines.toByteArray();
            }
        } catch (JacksonException e) {
            // The answer is the same as for text after the array.
        }
        throw new RequestRefused(
                HttpStatus.BAD_REQUEST_400, "The body starts as a JSON array of objects, but is not one valid array.");
    }
}
