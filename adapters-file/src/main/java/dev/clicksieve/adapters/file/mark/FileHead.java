package dev.clicksieve.adapters.file.mark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.adapters.file.volume.Compression;
import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.format.Format;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.sieve.Pipeline;
import io.vavr.control.Either;
import java.io.IOException;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How a log file begins.
 *
 * @param fingerprint of its first bytes, which starts after any NUL bytes
 * @param records the first bytes after any header, one character each; a file and its copy agree in them
 * @param lastTimes of the file's last lines, read or not, if they have been looked at
 */
public record FileHead(Layout layout, Fingerprint fingerprint, String records, Landmarks landmarks, Period lastTimes) {
    /** The elements of a JSON array may share one line. */
    private static final Pattern BETWEEN_RECORDS = Pattern.compile("\\n\\s*|},?(?=\\{)");

    /** The file is an archive, or compressed under a name that does not say so. */
    public static final class NotALog extends IOException {}

    /**
     * Reads the head of a file. Returns nothing if the file has no record yet.
     *
     * @param searchFrom an offset that only NUL bytes precede
     * @param isWhole whether the file is known to be complete, so that a header without a line end can be judged
     * @throws IOException if the file has no lines that any format could read
     * @throws Refusal if its header does not suit the pipeline
     */
    public static Optional<FileHead> of(
            Content content, long searchFrom, String name, Pipeline pipeline, boolean isWhole) throws IOException {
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
        if (first >= head.length) {
            return Optional.empty();
        }
        String records = new String(head, first, Math.min(Fingerprint.BYTES, head.length - first), ISO_8859_1);
        int emptyLines = (int) text.lines().takeWhile(String::isEmpty).count();
        Passage opening = Passage.atStartOf(text.substring(Math.min(first, lastLine), lastLine));
        Landmarks landmarks = new Landmarks(start + first, emptyLines, opening.stored(), "");
        return Optional.of(new FileHead(layout.get(), Fingerprint.first(start, head), records, landmarks, Period.NONE));
    }

    /** Adds the times with which a plain file of this size ends. */
    public FileHead reaching(long size, Content content) throws IOException {
        long from = Math.max(start(), size - Period.ENDING_BYTES);
        return endingIn(Period.of(Period.lastTimesOf(new String(
                content.read(from, (int) Math.max(0, size - from)), ISO_8859_1))));
    }

    public FileHead endingIn(Period times) {
        return new FileHead(layout, fingerprint, records, landmarks, times);
    }

    public long start() {
        return fingerprint.from();
    }

    /** The offset of the first record in the file. */
    public long firstRecord() {
        return start() + layout.firstRecord();
    }

    /** With under ten records and under 1 KiB of them, two files may as well be alike by chance as be copies. */
    public boolean canShowACopy() {
        return records.length() == Fingerprint.BYTES
                || BETWEEN_RECORDS.splitAsStream(records).count() >= Passage.SHOW_A_COPY;
    }

    /** The records that a file which {@link #canShowACopy} begins with, however it grows. */
    public String firstRecords() {
        return BETWEEN_RECORDS
                .matcher(records)
                .results()
                .skip(Passage.SHOW_A_COPY - 2)
                .findFirst()
                .map(end -> records.substring(0, end.start()))
                .orElse(records);
    }

    /** The first record, or as much of it as the head has. */
    public String firstOfTheRecords() {
        return BETWEEN_RECORDS.split(records.stripLeading(), 2)[0];
    }

    /** Whether the shorter of two files may be the beginning of the other. */
    public boolean agreesWith(FileHead other) {
        return records.startsWith(other.records) || other.records.startsWith(records);
    }

    private static boolean isBlank(byte[] head, int length) {
        return new String(head, 0, length, UTF_8)
                .chars()
                .allMatch(c -> c == '\uFEFF' || c == 0 || Character.isWhitespace(c));
    }
}
