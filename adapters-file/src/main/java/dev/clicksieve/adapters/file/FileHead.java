package dev.clicksieve.adapters.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.format.Format;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.sieve.Pipeline;
import io.vavr.control.Either;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;

/**
 * How a log file begins.
 *
 * @param fingerprint of its first bytes, which starts after any NUL bytes
 * @param records the first bytes after any header, one character each; a file and its copy agree in them
 */
record FileHead(Layout layout, Fingerprint fingerprint, String records) {
    /** The file is an archive, or compressed under a name that does not say so. */
    static final class NotALog extends IOException {}

    /**
     * Reads the head of a file. Returns nothing if the file has no record yet.
     *
     * @param searchFrom an offset that only NUL bytes precede
     * @param isWhole whether the file is known to be complete, so that a header without a line end can be judged
     * @throws IOException if the file has no lines that any format could read
     * @throws Refusal if its header does not suit the pipeline
     */
    static Optional<FileHead> of(Content content, long searchFrom, String name, Pipeline pipeline, boolean isWhole)
            throws IOException {
        long start = Offsets.pastNuls(content, searchFrom);
        byte[] head = content.read(start, Format.HEAD_BYTES);
        if (Compression.beginsAnArchive(head)) {
            throw new NotALog();
        }
        Optional<String> unreadable = Formats.unreadable(head);
        if (unreadable.isPresent()) {
            throw new IOException("it " + unreadable.get());
        }
        String text = new String(head, ISO_8859_1).split(Hole.SHORTEST, 2)[0];
        boolean isAll = head.length < Format.HEAD_BYTES;
        int lastLine = isAll && isWhole ? text.length() : text.lastIndexOf('\n') + 1;
        if (isAll && isBlank(head, head.length)) {
            return Optional.empty();
        }
        boolean isUnfinished = isBlank(head, lastLine);
        Either<String, Layout> layout = pipeline.layoutOf(Arrays.copyOf(head, isUnfinished ? text.length() : lastLine));
        if (layout.isLeft() && isUnfinished && isAll) {
            return Optional.empty();
        }
        int first = (int)
                layout.getOrElseThrow(cause -> new Refusal(name + " " + cause)).firstRecord();
        return first >= head.length
                ? Optional.empty()
                : Optional.of(new FileHead(
                        layout.get(),
                        Fingerprint.first(start, head),
                        new String(head, first, Math.min(Fingerprint.BYTES, head.length - first), ISO_8859_1)));
    }

    long start() {
        return fingerprint.from();
    }

    /** The offset of the first record in the file. */
    long firstRecord() {
        return start() + layout.firstRecord();
    }

    /** Under 1 KiB of records, two files are as likely to be alike by chance as to be copies. */
    boolean canShowACopy() {
        return records.length() == Fingerprint.BYTES;
    }

    private static boolean isBlank(byte[] head, int length) {
        return new String(head, 0, length, UTF_8)
                .chars()
                .allMatch(c -> c == '\uFEFF' || c == 0 || Character.isWhitespace(c));
    }
}
