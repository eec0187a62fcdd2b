package dev.clicksieve.adapters.file.mark;

import dev.clicksieve.adapters.file.volume.Compression;
import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.adapters.file.volume.RotatedNames;
import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.domain.text.Json;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/**
 * How far one log has been read. A log is known by its content, as rotation changes its name, its inode, or both.
 *
 * @param file the file that held the log when it was last seen; its time is 0 if that is not known
 * @param home the name under which the log was written, which rotation does not change
 * @param target the file that {@code home} was a link to, or empty text; rotation then works on that name
 * @param first the offset from which the file holds just the lines that were read of it; earlier ones were counted
 *     under another log, or have changed
 * @param fingerprints of what was read: its beginning first, its end last, and places between them; before anything is
 *     read, of the beginning that was seen; none while the file has no record
 * @param copyOf the mark whose lines this file merely repeats, or empty
 * @param compressedSize the size of a compressed file that has been read to its end, or 0
 * @param lostAt when no file was found to hold it any more, in epoch seconds, or 0
 * @param identity what the ids of its lines are made from, or empty text until some have been read
 * @param wasEdited whether the log has gone on in a file that has its lines at other offsets
 */
public record FileMark(
        Volume.Entry file,
        String home,
        String target,
        long first,
        long offset,
        List<Fingerprint> fingerprints,
        Landmarks landmarks,
        List<Hole> holes,
        String copyOf,
        long compressedSize,
        State state,
        long lostAt,
        String identity,
        boolean wasEdited) {
    public static final String PREFIX = "file:";

    private static final long NEAREST_STEP = 64;
    private static final long FURTHEST_STEP = 16L << 20;
    private static final long SHORT_LOG = 16L << 10;
    private static final int MOST_HOLES = 16;

    public enum State {
        /** The file has no record yet. It is identified again when it gets one, as it may turn out to be a copy. */
        EMPTY,
        FOLLOWED,
        /** The log's file has gone, or is no longer named by the pipeline, and the run is still looking for it. */
        SOUGHT,
        /** The run has stopped looking for the log, and remembers it only so that a copy of it is not counted. */
        GONE
    }

    public static FileMark atStartOf(Volume.Entry file, String home, String target, State state) {
        return new FileMark(file, home, target, 0, 0, List.of(), Landmarks.NONE, List.of(), "", 0, state, 0, "", false);
    }

    public String stored() {
        return Json.write(this);
    }

    public String path() {
        return file.path();
    }

    /** Whether the log was last seen in this very file, under whatever name. */
    public boolean hasInodeOf(Volume.Entry other) {
        return file.inode().equals(other.inode());
    }

    public Passage firstLines() {
        return landmarks.firstLines();
    }

    /** The paths after which rotation may name the log's generations. */
    public List<String> writtenPaths() {
        return target.isEmpty() ? List.of(home) : List.of(home, target);
    }

    /** Whether rotation could have given this path to the log's file. */
    public boolean mayRotateTo(String path) {
        return writtenPaths().stream().anyMatch(written -> RotatedNames.isRotationOf(path, written));
    }

    /** Where the log's text starts, after any NUL bytes. */
    public long start() {
        return fingerprints.isEmpty() ? 0 : fingerprints.get(0).from();
    }

    /** How many bytes of the log the fingerprints span. */
    public long extent() {
        return fingerprints.isEmpty() ? 0 : Math.max(offset, fingerprints.get(0).to()) - start();
    }

    /**
     * Moves the mark, and takes new fingerprints. A compressed file gets only those of the two ends, because seeking
     * backwards in it means inflating it again.
     */
    public FileMark readTo(long end, long start, Content content) throws IOException {
        byte[] head = content.read(start, (int) Math.min(end - start, Fingerprint.BYTES));
        List<Fingerprint> found = new ArrayList<>(List.of(Fingerprint.first(start, head)));
        // The fingerprints between the two ends recognise a copy that was made before the last lines were written.
        // Those of the beginning end with whole lines, because unrelated lines often start alike.
        for (int length = 1, last = 0; length < head.length && end - start < SHORT_LOG; length++) {
            if (head[length - 1] == '\n' && length >= 2 * last) {
                found.add(Fingerprint.first(start, Arrays.copyOf(head, length)));
                last = length;
            }
        }
        for (long step = FURTHEST_STEP; step >= NEAREST_STEP; step /= 8) {
            if (end - step > start + Fingerprint.BYTES && !isCompressed()) {
                long from = end - step - Math.min(step, Fingerprint.BYTES);
                found.add(Fingerprint.last(from, content.read(from, (int) (end - step - from))));
            }
        }
        found.add(Fingerprint.before(end, content));
        FileMark moved = readTo(end, found);
        return isCompressed() ? moved : moved.with(landmarks.endingAt(end, content));
    }

    public FileMark readTo(long end, List<Fingerprint> found) {
        return changed(next -> {
            next.offset = end;
            next.prints = found;
            next.landmarks = end == offset ? landmarks : landmarks.withEnding("");
        });
    }

    /** Only the latest holes are kept, because a write that is still missing after so many others will never arrive. */
    public FileMark withHoles(List<Hole> all) {
        return changed(next -> next.holes = List.copyOf(all.subList(Math.max(0, all.size() - MOST_HOLES), all.size())));
    }

    public FileMark heldBy(Volume.Entry holder, String newHome) {
        return changed(next -> {
            next.file = holder;
            next.home = newHome;
            next.compressedSize = Compression.isCompressed(holder.path()) ? compressedSize : 0;
            next.state = state == State.EMPTY ? state : State.FOLLOWED;
            next.lostAt = 0;
        });
    }

    /** Takes the landmarks of the file's beginning, and keeps those of the mark's end. */
    public FileMark begunBy(FileHead fileHead) {
        return with(fileHead.landmarks().withEnding(landmarks.ending()));
    }

    public FileMark with(Landmarks found) {
        return changed(next -> next.landmarks = found);
    }

    public FileMark linkedTo(String path) {
        return changed(next -> next.target = path);
    }

    public FileMark identifiedAs(String name) {
        return changed(next -> next.identity = name);
    }

    public FileMark edited() {
        return changed(next -> next.wasEdited = true);
    }

    public FileMark readFrom(long start) {
        return changed(next -> next.first = start);
    }

    public FileMark repeating(String original) {
        return changed(next -> next.copyOf = original);
    }

    public FileMark finishedAt(long size) {
        return changed(next -> next.compressedSize = size);
    }

    public FileMark lost(State how, Instant now) {
        return changed(next -> {
            next.state = how;
            next.lostAt = now.getEpochSecond();
        });
    }

    public boolean isCompressed() {
        return Compression.isCompressed(path());
    }

    public boolean isLost() {
        return lostAt > 0;
    }

    /** Whether the content holds what was read, judging by its beginning and its end. */
    public boolean isIn(Content content) throws IOException {
        return fingerprints.isEmpty()
                || (fingerprints.get(0).isIn(content)
                        && fingerprints.get(fingerprints.size() - 1).isIn(content));
    }

    /** Whether the log's records up to this offset are too many for another log to begin with them by chance. */
    public boolean showsACopy(long end) {
        return end - Math.max(start(), landmarks.firstRecord()) >= Fingerprint.BYTES
                || (landmarks.firstLines().isDistinctive()
                        && (end >= file.size() || landmarks.lastLines().size() >= Passage.SHOW_A_COPY));
    }

    public boolean isFinishedAs(Volume.Entry other) {
        return Compression.isCompressed(other.path()) && compressedSize > 0 && other.size() == compressedSize;
    }

    /**
     * Whether a shorter file is the beginning of this log. All fingerprints within it must match, and one must reach
     * well past any header.
     */
    public boolean isBegunBy(Content content, long size, long firstRecord) throws IOException {
        List<Fingerprint> within = fingerprints.stream()
                .filter(fingerprint -> fingerprint.to() <= size)
                .sorted(Comparator.comparingLong(Fingerprint::from))
                .toList();
        for (Fingerprint fingerprint : within) {
            if (!fingerprint.isIn(content)) {
                return false;
            }
        }
        return size < offset
                && within.stream()
                        .anyMatch(fingerprint -> fingerprint.to() - firstRecord
                                >= Math.min(1 + (size - firstRecord) / 2, Fingerprint.BYTES));
    }

    /** Whether the bytes {@code [from, to)} of a file may be the last that were read: all fingerprints there match. */
    public boolean isEndedBy(Content content, long from, long to) throws IOException {
        long shift = to - offset;
        for (Fingerprint fingerprint : fingerprints) {
            if (fingerprint.from() + shift >= from
                    && !fingerprint.movedBy(shift).isIn(content)) {
                return false;
            }
        }
        return to - from <= offset - landmarks.firstRecord();
    }

    /** An empty line at the top of a file is how the operator says that all of it is to count. */
    public boolean isToCountDespite(FileMark earlier) {
        return landmarks.emptyLines() > earlier.landmarks.emptyLines();
    }

    private FileMark changed(Consumer<Draft> change) {
        Draft next = new Draft();
        change.accept(next);
        return next.toMark();
    }

    /** A copy of this mark whose parts can be set. */
    private final class Draft {
        Volume.Entry file = file();
        String home = home();
        String target = target();
        long first = first();
        long offset = offset();
        List<Fingerprint> prints = fingerprints();
        Landmarks landmarks = landmarks();
        List<Hole> holes = holes();
        String copyOf = copyOf();
        long compressedSize = compressedSize();
        State state = state();
        long lostAt = lostAt();
        String identity = identity();
        boolean wasEdited = wasEdited();

        FileMark toMark() {
            return new FileMark(
                    file,
                    home,
                    target,
                    first,
                    offset,
                    prints,
                    landmarks,
                    holes,
                    copyOf,
                    compressedSize,
                    state,
                    lostAt,
                    identity,
                    wasEdited);
        }
    }
}
