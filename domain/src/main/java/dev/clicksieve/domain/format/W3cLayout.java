package dev.clicksieve.domain.format;

import dev.clicksieve.domain.framing.CsvDialect;
import dev.clicksieve.domain.framing.CsvLine;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.FieldValues;
import io.vavr.control.Either;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The lines of a W3C log that follow one {@code #Fields:} directive. A field that the directive does not name is empty.
 *
 * @param followsDirectives is false for a socket or a topic, where a directive may be that of another sender
 */
public record W3cLayout(List<String> columns, String charset, long firstRecord, boolean followsDirectives)
        implements Layout {
    private static final String FIELDS = "#Fields:";
    private static final Pattern ESCAPED_ESCAPE = Pattern.compile("%25(?=\\p{XDigit}{2})");

    static boolean isDirective(String line) {
        return line.startsWith("#", FieldValues.skipSpaces(line, 0));
    }

    @Override
    public List<String> fields() {
        return Stream.concat(columns.stream(), Stream.of(W3c.DATE_TIME)).toList();
    }

    @Override
    public Charset encoding() {
        return Charset.forName(charset);
    }

    @Override
    public boolean changesWithinAFile() {
        return followsDirectives;
    }

    @Override
    public boolean mayChangeIn(String lines) {
        int hash = lines.indexOf('#');
        while (hash >= 0 && !lines.regionMatches(true, hash, FIELDS, 0, "#F".length())) {
            hash = lines.indexOf('#', hash + 1);
        }
        return hash >= 0;
    }

    @Override
    public W3cLayout after(String line) {
        return columnsNamedBy(line)
                .filter(named -> !named.equals(columns))
                .map(named -> new W3cLayout(named, charset, firstRecord, followsDirectives))
                .orElse(this);
    }

    @Override
    public LineParser lineParser(List<String> wanted) {
        List<Function<List<String>, String>> readers =
                wanted.stream().map(this::readerOf).toList();
        return line -> isDirective(line)
                ? parseDirective(line)
                : Optional.of(split(FieldValues.trim(line))
                        .map(values -> readers.stream()
                                .map(reader -> reader.apply(values))
                                .toList()));
    }

    @Override
    public Parser parser(List<String> wanted) {
        return ParserAdapters.onBytes(lineParser(wanted));
    }

    private static Optional<List<String>> columnsNamedBy(String line) {
        int start = FieldValues.skipSpaces(line, 0);
        return line.regionMatches(true, start, FIELDS, 0, FIELDS.length())
                ? Optional.of(Stream.of(line.substring(start + FIELDS.length()).split("\\s+", -1))
                        .filter(name -> !name.isEmpty())
                        .toList())
                : Optional.empty();
    }

    private Optional<Either<Rejection, List<String>>> parseDirective(String line) {
        boolean disagrees = columnsNamedBy(line)
                .filter(named -> !Case.fold(named.toString()).equals(Case.fold(columns.toString())))
                .isPresent();
        return disagrees && !followsDirectives
                ? Rejection.ofLine(
                        Reason.MALFORMED,
                        "names other fields than the format does, and only a file can change them; correct the format's fields")
                : Optional.empty();
    }

    private Function<List<String>, String> readerOf(String field) {
        int position = Case.indexOf(columns, field);
        if (position < 0 && field.equalsIgnoreCase(W3c.DATE_TIME)) {
            Function<List<String>, String> date = readerOf("date");
            Function<List<String>, String> time = readerOf("time");
            return values -> FieldValues.trim(date.apply(values) + " " + time.apply(values) + " UTC");
        }
        UnaryOperator<String> asSent = isCloudFront() ? W3cLayout::withoutSecondEscapes : UnaryOperator.identity();
        return values -> position < 0 ? "" : FieldValues.normalize(asSent.apply(values.get(position)));
    }

    public boolean isCloudFront() {
        return columns.stream()
                .map(Case::fold)
                .anyMatch(name -> name.startsWith("x-edge-") || name.equals("x-host-header"));
    }

    /** CloudFront logs each {@code %} as {@code %25}, so a client's {@code %20} stands as {@code %2520}. */
    private static String withoutSecondEscapes(String value) {
        return value.contains("%25") ? ESCAPED_ESCAPE.matcher(value).replaceAll("%") : value;
    }

    /**
     * CloudFront separates values by tabs, and IIS by spaces. Other servers quote a value that has a space, but IIS
     * writes a client's stray quote as it is.
     */
    private Either<Rejection, List<String>> split(String line) {
        if (columns.isEmpty()) {
            return Either.left(new Rejection(
                    Reason.MALFORMED, "has no #Fields: line before it; name the columns in the format's fields"));
        }
        String separator = line.indexOf('\t') >= 0 ? "\t" : " ";
        List<String> values = valuesOf(line, new CsvDialect(separator, true, false))
                .filter(quoted -> quoted.size() == columns.size())
                .orElse(() -> valuesOf(line, new CsvDialect(separator, false, false)))
                .get();
        return values.size() == columns.size()
                ? Either.right(values)
                : Either.left(new Rejection(
                        values.size() < columns.size() ? Reason.TOO_FEW_FIELDS : Reason.TOO_MANY_FIELDS,
                        "has " + values.size() + " fields instead of " + columns.size()));
    }

    private static io.vavr.control.Option<List<String>> valuesOf(String line, CsvDialect dialect) {
        return CsvLine.split(line, dialect).map(CsvLine::values).toOption();
    }
}
