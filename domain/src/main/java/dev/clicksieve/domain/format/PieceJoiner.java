package dev.clicksieve.domain.format;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Joins the pieces into which a container runtime has split the lines of each stream. Lines are given as one character
 * for each byte, because a runtime may split a line inside a character. One thread uses it at a time.
 */
public final class PieceJoiner {
    private static final String DOCKER_START = "{\"log\":\"";

    private final Optional<Wrapper> wrapper;
    private final Map<String, StringBuilder> begun = new HashMap<>();

    /**
     * A piece whose line has not ended.
     *
     * @param index where its own line starts
     * @param isTrailing whether no line of any stream has ended after it
     */
    public record Unfinished(int index, boolean isTrailing) {}

    /**
     * Makes a joiner that leaves the lines of any other layout as they are.
     *
     * @param begun what {@link #begun()} gave after the earlier lines
     */
    public PieceJoiner(Layout layout, Map<String, String> begun) {
        this(layout instanceof WrappedLayout wrapped ? Optional.of(wrapped.wrapper()) : Optional.empty());
        begun.forEach((stream, text) -> this.begun.put(stream, new StringBuilder(text)));
    }

    PieceJoiner(Optional<Wrapper> wrapper) {
        this.wrapper = wrapper.filter(Wrapper::splitsLongLines);
    }

    /** A quick test of some lines, which is false only if {@link #take} would find no piece among them. */
    static boolean mayHavePieces(Wrapper wrapper, String lines) {
        for (int start = 0, end; start < lines.length() && wrapper.splitsLongLines(); start = end + 1) {
            end = lines.indexOf('\n', start);
            end = end < 0 ? lines.length() : end;
            if (wrapper == Wrapper.CRI ? !isTaggedAsFull(lines, start, end) : !endsItsText(lines, start, end)) {
                return true;
            }
        }
        return false;
    }

    /** Whether lines of the layout can come in pieces. */
    public boolean joins() {
        return wrapper.isPresent();
    }

    /** Takes a line without its line feed. Returns it with its stream's earlier pieces, or nothing if it goes on. */
    public Optional<String> take(String line) {
        return pieceIn(line).map(piece -> take(piece, line)).orElse(Optional.of(line));
    }

    /** The text so far of each stream whose line has not ended. */
    public Map<String, String> begun() {
        Map<String, String> texts = new HashMap<>();
        begun.forEach((stream, text) -> texts.put(stream, text.toString()));
        return texts;
    }

    /** The last piece of each stream whose line does not end in these lines, the latest first. It changes nothing. */
    public List<Unfinished> unfinishedIn(String lines) {
        List<Unfinished> found = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        boolean isTrailing = true;
        for (int end = lines.length(), start; end > 0; end = start - 1) {
            start = lines.lastIndexOf('\n', end - 1) + 1;
            Optional<Wrapper.Piece> piece = pieceIn(lines.substring(start, end));
            if (piece.isPresent()) {
                isTrailing &= piece.get().goesOn();
                if (seen.add(piece.get().stream()) && piece.get().goesOn()) {
                    found.add(new Unfinished(start, isTrailing));
                }
            }
        }
        return found;
    }

    private static boolean isTaggedAsFull(String lines, int start, int end) {
        int afterTime = lines.indexOf(' ', start);
        int tag = afterTime + " stdout ".length();
        return afterTime >= 0 && tag < end && lines.charAt(tag) == 'F';
    }

    /** Whether a Docker line's text ends with an escaped line feed. Where a doubled backslash makes that unclear, it says no. */
    private static boolean endsItsText(String lines, int start, int end) {
        int quote = lines.startsWith(DOCKER_START, start) ? lines.indexOf('"', start + DOCKER_START.length()) : -1;
        while (quote >= 0 && quote < end && lines.charAt(quote - 1) == '\\' && lines.charAt(quote - 2) != '\\') {
            quote = lines.indexOf('"', quote + 1);
        }
        return quote >= 0 && quote < end && lines.startsWith("\\n", quote - 2) && lines.charAt(quote - 3) != '\\';
    }

    private Optional<Wrapper.Piece> pieceIn(String line) {
        return wrapper.flatMap(kind -> kind.pieceIn(line));
    }

    private Optional<String> take(Wrapper.Piece piece, String line) {
        if (piece.goesOn()) {
            StringBuilder text = begun.computeIfAbsent(piece.stream(), unused -> new StringBuilder());
            // Of a line that is too long, only enough is kept to show that.
            text.append(
                    line, piece.from(), Math.min(piece.to(), piece.from() + LineSink.MOST_KEPT_BYTES - text.length()));
            return Optional.empty();
        }
        StringBuilder earlier = begun.remove(piece.stream());
        return Optional.of(earlier == null ? line : piece.prepend(earlier, line));
    }
}
