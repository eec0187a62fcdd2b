package dev.clicksieve.adapters.file;

import dev.clicksieve.domain.text.Json;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * How far one log has been read. A log is known by its content, as rotation changes its name, its inode, or both.
 *
 * @param prints of what was read, in order: its beginning, places ever closer to the offset, and its end; before anything is read, of the beginning that was seen
 * @param copyOf the mark whose lines this file merely repeats, or empty
 * @param packedSize the size of a compressed file that has been read to its end, or 0
 * @param isAside whether rotation has given it a name that the pipeline's does not match
 * @param lostAt when no file was found to hold it any more, in epoch seconds, or 0
 */
record FileMark(
        String path,
        String inode,
        long offset,
        List<Fingerprint> prints,
        String copyOf,
        long packedSize,
        boolean isAside,
        long lostAt) {
    static final String PREFIX = "file:";

    private static final long NEAREST_STEP = 64;
    private static final long FURTHEST_STEP = 16L << 20;

    static FileMark atStartOf(Volume.Entry file) {
        return new FileMark(file.path(), file.inode(), 0, List.of(), "", 0, false, 0);
    }

    static FileMark parse(String stored) {
        List<String> cells = Json.readArray(stored);
        return new FileMark(
                cells.get(0),
                cells.get(1),
                Long.parseLong(cells.get(2)),
                cells.stream().skip(7).map(Fingerprint::parse).toList(),
                cells.get(3),
                Long.parseLong(cells.get(4)),
                Boolean.parseBoolean(cells.get(5)),
                Long.parseLong(cells.get(6)));
    }

    String stored() {
        List<Object> cells = new ArrayList<>(List.of(path, inode, offset, copyOf, packedSize, isAside, lostAt));
        cells.addAll(prints);
        return Json.write(cells);
    }

    /** A packed file gets only the two ends, as each step back in it means inflating it again. */
    FileMark readTo(long end, Content content) throws IOException {
        List<Fingerprint> found =
                new ArrayList<>(List.of(Fingerprint.before(Math.min(end, Fingerprint.BYTES), content)));
        for (long step = FURTHEST_STEP; step >= NEAREST_STEP; step /= 8) {
            if (end - step > 0 && !GzipContent.isGzip(path)) {
                long from = Math.max(end - step - Math.min(step, Fingerprint.BYTES), 0);
                found.add(Fingerprint.of(from, content.read(from, (int) (end - step - from))));
            }
        }

        found.add(Fingerprint.before(end, content));
        return readTo(end, found);
    }

    FileMark readTo(long end, List<Fingerprint> found) {
        return new FileMark(path, inode, end, found, copyOf, packedSize, isAside, lostAt);
    }

    FileMark heldBy(Volume.Entry file, boolean aside) {
        return new FileMark(
                file.path(),
                file.inode(),
                offset,
                prints,
                copyOf,
                GzipContent.isGzip(file.path()) ? packedSize : 0,
                aside,
                0);
    }

    FileMark repeating(String original) {
        return new FileMark(path, inode, offset, prints, original, packedSize, isAside, lostAt);
    }

    FileMark finishedAt(long size) {
        return new FileMark(path, inode, offset, prints, copyOf, size, isAside, lostAt);
    }

    FileMark lost(Instant now) {
        return new FileMark(path, inode, offset, prints, copyOf, packedSize, isAside, now.getEpochSecond());
    }

    boolean isLost() {
        return lostAt > 0;
    }

    /** Whether a file that begins so may hold what was read. */
    boolean mayBeginWith(byte[] head) {
        return !prints.isEmpty()
                && prints.get(0).equals(Fingerprint.of(0, Arrays.copyOf(head, (int)
                        prints.get(0).to())));
    }

    /** Whether the content holds what was read, judging by its beginning and its end. */
    boolean isIn(Content content) throws IOException {
        return prints.isEmpty()
                || (prints.get(0).isIn(content) && prints.get(prints.size() - 1).isIn(content));
    }

    /** The same, but it spares inflating a packed file that has the size at which this one was finished. */
    boolean isIn(Content content, Volume.Entry file) throws IOException {
        return isFinishedAs(file) ? prints.get(0).isIn(content) : isIn(content);
    }

    boolean isFinishedAs(Volume.Entry file) {
        return GzipContent.isGzip(file.path()) && packedSize > 0 && file.size() == packedSize;
    }

    /** Whether content that ends before the offset agrees with what was read, as far as it goes and well past any header. */
    boolean isBegunBy(Content content, long size, long firstRecord) throws IOException {
        List<Fingerprint> within =
                prints.stream().filter(print -> print.to() <= size).toList();
        for (Fingerprint print : within) {
            if (!print.isIn(content)) {
                return false;
            }
        }
        return size < offset && within.stream().anyMatch(print -> print.to() - firstRecord > (size - firstRecord) / 2);
    }
}
