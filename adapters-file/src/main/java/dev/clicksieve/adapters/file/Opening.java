package dev.clicksieve.adapters.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.format.Format;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;

/**
 * How a log file begins.
 *
 *
 * @param records the first bytes after any header, one character each; a file and its copy agree in them
 */
record Opening(Layout layout, Fingerprint print, String records) {
    static final int RECORD_BYTES = 256;

    /**
     * Empty if the file has no record yet.
     *
     * @param isWhole whether a last line without a line end counts
     * @throws IOException if the file has no lines that any format could read
     * @throws Refusal if its header does not suit the pipeline
     */
    static Optional<Opening> of(Content content, String name, Pipeline pipeline, boolean isWhole) throws IOException {
        byte[] head = content.read(0, Format.HEAD_BYTES);
        Optional<String> unreadable = Formats.unreadable(head);
        if (unreadable.isPresent()) {
            throw new IOException("it " + unreadable.get());
        }
        boolean isAll = head.length < Format.HEAD_BYTES;
        int end = head.length;
        while (end > 0 && head[end - 1] != '\n' && !(isAll && isWhole && !content.isCutShort())) {
            end--;
        }
        byte[] lines = Arrays.copyOf(head, end == 0 && !isAll ? head.length : end);
        if (isAll && new String(lines, UTF_8).replace("\uFEFF", "").isBlank()) {
            return Optional.empty();
        }
        Layout layout = pipeline.format()
                .layoutOf(lines, pipeline.ownFields())
                .getOrElseThrow(cause -> new Refusal(name + " " + cause));
        int first = (int) layout.firstRecord();
        String records = new String(head, first, Math.min(RECORD_BYTES, head.length - first), ISO_8859_1);
        return records.isEmpty()
                ? Optional.empty()
                : Optional.of(new Opening(
                        layout,
                        Fingerprint.of(0, Arrays.copyOf(head, Math.min(head.length, Fingerprint.BYTES))),
                        records));
    }
}
