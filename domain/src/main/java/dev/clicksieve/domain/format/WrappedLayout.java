package dev.clicksieve.domain.format;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.FieldValues;
import io.vavr.control.Either;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The layout of lines that lie inside a {@link Wrapper}.
 *
 * @param splitStreams the streams whose next line is a further piece of a split line
 */
record WrappedLayout(Layout inner, Wrapper wrapper, long firstRecord, Set<String> splitStreams) implements Layout {
    private static final Pattern REPEATS = Pattern.compile(" ?message repeated \\d+ times: \\[");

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
    public Layout after(String line) {
        return wrapper.unwrap(line).map(this::after).orElse(this);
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

    private Optional<Either<Rejection, List<String>>> parse(Wrapper.Content content, LineParser parser) {
        if (isPiece(content)) {
            return Rejection.ofLine(
                    Reason.CUT_SHORT, "is a piece of a long line that the container's runtime has split");
        }
        if (wrapper == Wrapper.SYSLOG && REPEATS.matcher(content.text()).lookingAt()) {
            return Rejection.ofLine(
                    Reason.MALFORMED, "stands for several equal lines; turn rsyslog's RepeatedMsgReduction off");
        }
        return FieldValues.trim(content.text()).isEmpty() ? Optional.empty() : parser.parse(content.text());
    }

    private boolean isPiece(Wrapper.Content content) {
        return content.goesOn() || splitStreams.contains(content.stream());
    }

    private Layout after(Wrapper.Content content) {
        if (!isPiece(content)) {
            return new WrappedLayout(inner.after(content.text()), wrapper, firstRecord, splitStreams);
        }
        Stream<String> others = splitStreams.stream().filter(stream -> !stream.equals(content.stream()));
        return new WrappedLayout(
                inner,
                wrapper,
                firstRecord,
                Stream.concat(others, Stream.of(content.stream()).filter(unused -> content.goesOn()))
                        .collect(Collectors.toUnmodifiableSet()));
    }
}
