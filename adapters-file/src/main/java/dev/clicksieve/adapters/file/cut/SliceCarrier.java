package dev.clicksieve.adapters.file.cut;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Bytes;
import dev.clicksieve.adapters.file.follow.LayoutTracker.State;
import dev.clicksieve.adapters.file.follow.Log;
import dev.clicksieve.adapters.file.mark.FileHead;
import dev.clicksieve.adapters.file.mark.Offsets;
import dev.clicksieve.adapters.file.slice.JoinedSlice;
import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.adapters.file.volume.FileChanged;
import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.LineSink;
import dev.clicksieve.domain.format.PieceJoiner;
import dev.clicksieve.domain.reading.LineDecoder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Makes the slices of a file that the driver reads itself, and follows what each line means for the later ones. */
final class SliceCarrier {
    static final int SLICE_BYTES = 256 << 10;

    /** How near the end of a file a piece must be to count as the beginning of its last line. */
    static final int TAIL_BYTES = 256 << 10;

    private static final int USUAL_LINE_BYTES = 4096;

    final RecordCuts cuts;
    final String origin;
    private final Content content;
    private State state;
    private Set<Long> abandoned = Set.of();

    /** Starts at an offset of a log. If earlier lines may have changed the layout, it reads them again. */
    SliceCarrier(Log log, Content content, long offset, AdjacentLogs adjacent) throws IOException {
        FileHead head = log.fileHead.orElseThrow();
        this.cuts = new RecordCuts(head, content);
        this.origin = adjacent.context().names().shown(log.path());
        this.content = content;
        this.state = new State(head.layout(), Map.of());
        if (head.layout().changesWithinAFile()) {
            Optional<Map.Entry<Long, State>> known = log.layouts.lastKnownUpTo(offset);
            state = known.isPresent() ? known.get().getValue() : new State(head.layout(), adjacent.begunBefore(log));
            for (long at = known.map(Map.Entry::getKey).orElse(head.firstRecord()); at < offset; ) {
                at = carrySome("", endOfSteadyLines(at, offset), offset, slice -> {});
            }
            log.layouts.reached(offset, state);
        }
    }

    /** A piece of a split line that nothing finishes, as {@link PieceJoiner.Unfinished} describes it. */
    record LastPiece(long offset, boolean isTrailing) {}

    /** How the line after the last slice is read. */
    State state() {
        return state;
    }

    /** The unfinished pieces near the end of the lines {@code [from, to)}. */
    List<LastPiece> lastPieces(long from, long to) throws IOException {
        PieceJoiner joiner = new PieceJoiner(state.layout(), Map.of());
        if (!joiner.joins() || from >= to) {
            return List.of();
        }
        long start = to - from > TAIL_BYTES ? Offsets.nextLineEnd(content, to - TAIL_BYTES, to) : from;
        return joiner.unfinishedIn(new String(content.read(start, (int) (to - start)), ISO_8859_1)).stream()
                .map(piece -> new LastPiece(start + piece.index(), piece.isTrailing()))
                .toList();
    }

    /** Says that the log ends after these lines, so that each split line which they leave unfinished is rejected. */
    void endAfter(long from, long to) throws IOException {
        abandoned = lastPieces(from, to).stream().map(LastPiece::offset).collect(Collectors.toUnmodifiableSet());
    }

    /** Carries all the records {@code [from, to)}. */
    void carryAll(String log, long from, long to, Consumer<Slice> slices) throws IOException {
        for (long at = from; at < to; ) {
            at = carrySome(log, at, to, slices);
        }
    }

    /** Carries the first of the records {@code [from, to)}, if there are any, and returns where the rest starts. */
    long carrySome(String log, long from, long to, Consumer<Slice> slices) throws IOException {
        return from < to ? carry(log, from, Math.min(to, from + SLICE_BYTES), to, slices) : to;
    }

    /** How far the lines {@code [from, to)} surely leave the state as it is, so that an executor can read them itself. */
    long endOfSteadyLines(long from, long to) throws IOException {
        if (!state.layout().changesWithinAFile()) {
            return to;
        }
        for (long at = from, end; at < to; at = end) {
            end = Offsets.nextLineEnd(content, Math.min(to, at + SLICE_BYTES) - 1, to);
            if (end - at > 2 * SLICE_BYTES || mayChangeIn(exactly(at, end))) {
                return at;
            }
        }
        return to;
    }

    /** Carries the records up to the first cut from the target on, and returns it. The text ends at the limit. */
    long carry(String log, long from, long target, long limit, Consumer<Slice> slices) throws IOException {
        // Only NUL bytes can stand between the last frame and the target.
        long to = Math.max(target, cuts.next(from, target, new RecordCuts.Limit(limit, true)));
        byte[] bytes = read(from, target, to);
        if (state.layout().changesWithinAFile() && mayChangeIn(bytes)) {
            cutAtChanges(log, from, bytes, slices);
        } else {
            slices.accept(CarriedSlice.ofFile(origin, log, from, state.layout(), bytes, cuts.startsInsideLine(from)));
        }
        return to;
    }

    /** Gives a blank line for each line that starts in {@code [from, to)}, so that later lines keep their numbers. */
    void passOver(String log, long from, long to, Consumer<Slice> slices) throws IOException {
        String skipped = from < to ? new String(read(from, from, to), ISO_8859_1) : "";
        long lines = skipped.chars().filter(c -> c == '\n').count()
                + (Offsets.isInsideLine(content, to) ? 1 : 0)
                - (Offsets.isInsideLine(content, from) ? 1 : 0);
        if (lines > 0) {
            slices.accept(new CarriedSlice(
                    origin, log, from, state.layout(), "\n".repeat((int) lines).getBytes(ISO_8859_1)));
        }
    }

    private boolean mayChangeIn(byte[] lines) {
        return !state.begun().isEmpty() || state.layout().mayChangeIn(new String(lines, ISO_8859_1));
    }

    /** Each slice has one layout, so one ends with each line that changes it. */
    private void cutAtChanges(String log, long offset, byte[] bytes, Consumer<Slice> slices) {
        String text = new String(bytes, ISO_8859_1);
        PieceJoiner joiner = new PieceJoiner(state.layout(), state.begun());
        boolean hasPieces = !state.begun().isEmpty();
        int from = 0;
        for (int start = 0, end; start < text.length(); start = end) {
            end = JoinedSlice.endOfLine(text, start);
            Optional<String> whole = joiner.take(JoinedSlice.lineAt(text, start, end));
            hasPieces |= whole.isEmpty();
            Layout layout = state.layout();
            boolean isBelowHeader = offset + start >= layout.firstRecord();
            Layout next = whole.filter(unused -> isBelowHeader)
                    .flatMap(line -> LineDecoder.decode(line.getBytes(ISO_8859_1), layout.encoding()))
                    .map(line -> layout.after(line.text()))
                    .orElse(layout);
            if (end == text.length() || !next.equals(layout)) {
                long at = offset + from;
                slices.accept(
                        hasPieces
                                ? new JoinedSlice(
                                        origin, log, at, layout, text.substring(from, end), state.begun(), abandoned)
                                : new CarriedSlice(origin, log, at, layout, Arrays.copyOfRange(bytes, from, end)));
                state = new State(next, joiner.begun());
                from = end;
            }
        }
    }

    /**
     * Reads {@code [from, to)}, whose last record starts before {@code whole}. If that record is too long, it keeps
     * only enough to show that, its line ends and its last byte. It also shortens a long run of NUL bytes there.
     */
    private byte[] read(long from, long whole, long to) throws IOException {
        if (to - whole <= USUAL_LINE_BYTES && !Bytes.contains(exactly(whole, to), (byte) 0)) {
            return exactly(from, to);
        }
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        lines.writeBytes(exactly(from, whole));
        boolean followsNul = false;
        for (long at = whole; at < to; ) {
            for (byte value : exactly(at, Math.min(to, at + SLICE_BYTES))) {
                boolean hasRoom = lines.size() < whole - from + LineSink.MOST_KEPT_BYTES;
                at++;
                if (at == to || value == '\n' || (hasRoom && !(value == 0 && followsNul))) {
                    lines.write(value);
                }
                followsNul = value == 0;
            }
        }
        return lines.toByteArray();
    }

    private byte[] exactly(long from, long to) throws IOException {
        byte[] bytes = content.read(from, (int) (to - from));
        if (bytes.length < to - from) {
            throw new FileChanged();
        }
        return bytes;
    }
}
