package dev.clicksieve.domain.format;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.FieldValues;
import io.vavr.control.Either;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** The layout of lines that lie inside a {@link Wrapper}. A {@link PieceJoiner} has joined the pieces that it could. */
public record WrappedLayout(Layout inner, Wrapper wrapper, long firstRecord) implements Layout {
    /** How rsyslog begins a message that stands for several. */
    public static final String REPEATED = "message repeated ";

    private static final Pattern REPEATS = Pattern.compile(" ?" + REPEATED + "\\d+ times: \\[");

    @Override
    public List<String> fields() {
        return inner.fields();
    }

    @Override
    public Charset encoding() {
        return inner.encoding();
    }

    @Override
    public boolean changesWithinAFile() {
        return wrapper.splitsLongLines() || inner.changesWithinAFile();
    }

    @Override
    public boolean mayChangeIn(String lines) {
        return inner.changesWithinAFile() || PieceJoiner.mayHavePieces(wrapper, lines);
    }

    @Override
    public Layout after(String line) {
        return !inner.changesWithinAFile()
                ? this
                : wrapper.unwrap(line)
                        .filter(content -> !content.goesOn())
                        .map(content -> new WrappedLayout(inner.after(content.text()), wrapper, firstRecord))
                        .orElse(this);
    }

    @Override
    public LineParser lineParser(List<String> wanted) {
        LineParser parser = inner.lineParser(wanted);
        return line -> wrapper.unwrap(line)
                .map(content -> parse(content, parser))
                .orElseGet(() -> Optional.of(Either.left(wrapper.rejectionOf(line))));
    }

    @Override
    public Parser parser(List<String> wanted) {
        return ParserAdapters.onBytes(lineParser(wanted));
    }

    @Override
    public Map<String, String> ownFields(String line) {
        return inner.ownFields(wrapper.unwrap(line).orElseThrow().text());
    }

    /**
     * The length of the header with which a line begins, if each line that has this header and then a visible ASCII
     * character is whole, and has its text there.
     */
    public OptionalInt lengthOfHeader(String line) {
        return wrapper.lengthOfHeader(line);
    }

    private Optional<Either<Rejection, List<String>>> parse(Wrapper.Content content, LineParser parser) {
        if (content.goesOn()) {
            return Rejection.ofLine(
                    Reason.CUT_SHORT,
                    "is a piece of a line that the container's runtime has split, and the line's end does not follow it");
        }
        if (wrapper == Wrapper.SYSLOG && REPEATS.matcher(content.text()).lookingAt()) {
            return Rejection.ofLine(
                    Reason.MALFORMED, "stands for several equal lines; turn rsyslog's RepeatedMsgReduction off");
        }
        return FieldValues.trim(content.text()).isEmpty() ? Optional.empty() : parser.parse(content.text());
    }
}
