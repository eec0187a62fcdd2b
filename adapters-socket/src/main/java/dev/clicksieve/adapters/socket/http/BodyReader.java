package dev.clicksieve.adapters.socket.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.clicksieve.adapters.socket.intake.ArrayCutter;
import dev.clicksieve.adapters.socket.intake.LineBuffer;
import dev.clicksieve.adapters.socket.intake.LineCutter;
import dev.clicksieve.adapters.socket.intake.PlainCutter;
import dev.clicksieve.adapters.socket.spool.Spool;
import dev.clicksieve.domain.format.Fixed;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.eclipse.jetty.http.HttpStatus;

/** Turns the bodies of requests into lines. However large and many they are, they take a bounded part of the heap. */
public final class BodyReader {
    /** How much of a body's beginning is looked at to tell what it is. */
    private static final int HEAD_BYTES = 8 * 1024;

    /** What all requests together may hold of records that are longer than a chunk. */
    private static final int LONG_RECORD_BYTES = 64 << 20;

    /** A record is held in a buffer that grows by doubling, and is then copied into a line. */
    private static final int COPIES_OF_A_RECORD = 4;

    /** What all requests together may hold of their lines, which spares writing them to the disk twice. */
    private static final int STAGED_BYTES = 16 << 20;

    private final Spool spool;
    private final Layout layout;
    private final List<String> jsonFields;
    private final Semaphore freeOnDisk;
    private final Semaphore freeInHeap = new Semaphore(LONG_RECORD_BYTES);
    private final Semaphore freeForStaging = new Semaphore(STAGED_BYTES);

    /** @param bufferedBytes of all the bodies that are being read at once */
    public BodyReader(Spool spool, Pipeline pipeline, int bufferedBytes) {
        this.spool = spool;
        this.layout = pipeline.headlessLayout();
        this.jsonFields = layout instanceof Fixed fixed && fixed.isJson()
                ? List.copyOf(pipeline.needs().ownFields())
                : List.of();
        this.freeOnDisk = new Semaphore(bufferedBytes);
    }

    StagedLines newStage() {
        return new StagedLines(spool, freeOnDisk, freeForStaging);
    }

    /** Reads records in whichever framing the body has. */
    void readRecords(InputStream body, String contentType, StagedLines out) throws IOException {
        if (read(body, contentType, head -> LineCutter.forBody(head, layout), out) instanceof ArrayCutter array
                && !array.isWhole()) {
            throw new RequestRefused(
                    HttpStatus.BAD_REQUEST_400,
                    "The body starts as a JSON array of objects, but is not one valid array.");
        }
        ForeignBody.refuseEnvelope(out.all(), jsonFields);
    }

    void readLines(InputStream body, String contentType, StagedLines out) throws IOException {
        var unused = read(body, contentType, head -> new PlainCutter(), out);
    }

    /** Returns the cutter that has read the body. */
    private LineCutter read(InputStream body, String contentType, Function<String, LineCutter> byHead, StagedLines out)
            throws IOException {
        byte[] chunk = new byte[LineCutter.CHUNK_BYTES];
        int length = body.readNBytes(chunk, 0, chunk.length);
        String head = new String(chunk, 0, Math.min(length, HEAD_BYTES), ISO_8859_1);
        ForeignBody.refuse(contentType, head, layout.encoding());
        LineCutter cutter = byHead.apply(head);
        try (Share heap = new Share(freeInHeap)) {
            for (; length > 0; length = body.readNBytes(chunk, 0, chunk.length)) {
                LineBuffer lines = new LineBuffer();
                cutter.cut(chunk, length, lines);
                out.add(lines.lines());
                heap.growTo(COPIES_OF_A_RECORD * (cutter.heldBytes() - chunk.length));
            }
            LineBuffer last = new LineBuffer();
            cutter.finish(true, last);
            out.add(last.lines());
        }
        return cutter;
    }
}
