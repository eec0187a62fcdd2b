package dev.clicksieve.domain.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.framing.CsvDialect;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import io.vavr.control.Either;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

/** The formats that a log can have. */
@Api
public final class Formats {
    private Formats() {}

    /** Fields that are separated by runs of white space. The last field takes the rest of the line. */
    public static Fixed words(String... fields) {
        return new Fixed(new WordsSyntax(), List.of(fields), UTF_8);
    }

    /** Separated values. If no fields are given, each file's header names them. */
    public static Csv csv(String... fields) {
        return new Csv(List.of(fields), CsvDialect.USUAL, UTF_8);
    }

    /**
     * JSON objects, which a file may also hold in arrays or over several lines. A field's name is a key or a dotted
     * path; naming the fields restricts the pipeline to them.
     */
    public static Fixed json(String... fields) {
        return new Fixed(new JsonSyntax(), List.of(fields), UTF_8);
    }

    /** Pairs such as {@code ad=7 msg="two words"}. Naming the fields restricts the pipeline to them. */
    public static Fixed logfmt(String... fields) {
        return new Fixed(new LogfmtSyntax(), List.of(fields), UTF_8);
    }

    /**
     * An access log of any layout.
     *
     * @param layout an nginx {@code log_format} or an Apache {@code LogFormat}, as it stands in the server's
     *     configuration
     * @throws IllegalArgumentException if no line could be read by this layout
     */
    public static Fixed accessLog(String layout) {
        LayoutSyntax syntax = LayoutText.parse(layout);
        return new Fixed(syntax, syntax.fields(), UTF_8);
    }

    /** The common and combined formats of Apache and nginx, and Apache's {@code vhost_combined}. */
    public static Fixed accessLog() {
        return new Fixed(new AccessLogSyntax(), AccessLogSyntax.FIELDS, UTF_8);
    }

    /** The logs of IIS and CloudFront. In a file, each {@code #Fields:} line replaces the fields given here. */
    public static W3c w3c(String... fields) {
        return new W3c(List.of(fields), UTF_8);
    }

    /** A format of your own, from a function that splits one line. */
    public static Fixed of(List<String> fields, Splitter splitter) {
        return new Fixed(new CustomSyntax(splitter), fields, UTF_8);
    }

    /** Whether a format runs no code of the user's own. */
    public static boolean isBuiltIn(Format format) {
        if (format instanceof WrappedFormat wrapped) {
            return isBuiltIn(wrapped.inner());
        }
        return format instanceof Csv
                || format instanceof W3c
                || (format instanceof Fixed fixed && !(fixed.syntax() instanceof CustomSyntax));
    }

    /** Whether line ends and separators can be found in this encoding before it is decoded. */
    public static boolean isLineBased(Charset encoding) {
        String ascii = "\n\r\t ,;\"09AZaz";
        return new String(ascii.getBytes(US_ASCII), encoding).equals(ascii)
                && !encoding.name().contains("2022");
    }

    /** Says why no format can read a file that begins with these bytes, if none can. */
    public static Optional<String> unreadable(byte[] head) {
        boolean hasUtf16Mark = head.length > 1 && (head[0] & 0xFE) == 0xFE && (head[0] ^ head[1]) == 1;
        if (hasUtf16Mark) {
            return Optional.of("is UTF-16; save it as UTF-8");
        }
        String text = new String(head, ISO_8859_1);
        if (!text.contains("\n") && text.contains("\r") && text.indexOf('\r') < text.length() - 1) {
            return Optional.of("ends its lines with CR alone; save it with LF or CRLF line ends");
        }
        return Optional.empty();
    }

    /** Returns the encoding, or throws an {@link IllegalArgumentException} if a log cannot have it. */
    public static Charset lineBased(Charset encoding) {
        if (!isLineBased(encoding)) {
            throw new IllegalArgumentException("a log cannot be read as " + encoding + "; convert it to UTF-8");
        }
        return encoding;
    }

    /** Splits the lines of a format of your own. It runs on executors, from many threads at once. */
    @FunctionalInterface
    public interface Splitter extends Serializable {
        /** One value for each field, in order, or nothing to have the line rejected as malformed. */
        Optional<List<String>> split(String line);
    }

    private record CustomSyntax(Splitter splitter) implements Fixed.Syntax {
        /** This text is the same in every process, because running jobs are compared by it. */
        @Override
        public String toString() {
            return "code of the user's own";
        }

        @Override
        public LineParser parser(List<String> fields, List<String> wanted) {
            LineParser everyField = line -> splitter.split(line)
                    .filter(values -> values.size() == fields.size())
                    .map(Either::<Rejection, List<String>>right)
                    .or(() -> Rejection.ofLine(Reason.MALFORMED, "is not in the pipeline's format"));
            return Columns.select(fields, wanted, everyField);
        }
    }
}
