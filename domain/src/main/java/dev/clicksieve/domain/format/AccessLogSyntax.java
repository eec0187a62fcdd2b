package dev.clicksieve.domain.format;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.FieldValues;
import io.vavr.control.Either;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The line {@code ip identity user [time] "request" status bytes}, then perhaps {@code "referrer" "agent"} and more.
 */
record AccessLogSyntax() implements Fixed.Syntax {
    static final List<String> FIELDS =
            List.of("ip", "user", "time", "method", "path", "protocol", "status", "bytes", "referrer", "agent");

    private static final Pattern ESCAPE = Pattern.compile("\\\\([\"\\\\])");

    @Override
    public LineParser parser(List<String> fields, List<String> wanted) {
        return Columns.select(
                fields,
                wanted,
                line -> Optional.of(split(new Tokens(FieldValues.trim(line)))
                        .mapLeft(cause -> new Rejection(Reason.MALFORMED, cause))));
    }

    @Override
    public Optional<String> timeField() {
        return Optional.of("time");
    }

    private static Either<String, List<String>> split(Tokens line) {
        String ip = line.next();
        line.next(); // Nothing uses the identity.
        String user = line.until('[');
        String time = line.until(']');
        if (line.isCutShort) {
            return Either.left("has no [time]");
        }
        boolean isQuoted = line.isAtQuote();
        List<String> request = splitRequest(line.next());
        if (!isQuoted || line.isCutShort) {
            return Either.left("has no \"request\", or is cut short in it");
        }
        String status = line.next();
        String bytes = line.next();
        if (line.isCutShort || !isNumberOrDash(status) || !isNumberOrDash(bytes)) {
            return Either.left("has no status and size after the request");
        }
        List<String> values = Arrays.asList(
                ip,
                user,
                time,
                request.get(0),
                request.get(1),
                request.get(2),
                status,
                bytes,
                line.next(),
                line.next());
        // The escapes of other bytes than a quote and a backslash stay, because those bytes need not be text.
        values.replaceAll(
                value -> value.indexOf('\\') < 0 ? value : ESCAPE.matcher(value).replaceAll("$1"));
        return line.isCutShort ? Either.left("is cut short: a quote is not closed") : Either.right(values);
    }

    /** Returns the method, path and protocol. If a port scanner has sent no request at all, its text is the path. */
    private static List<String> splitRequest(String request) {
        int space = request.indexOf(' ');
        int last = request.lastIndexOf(' ') + 1;
        boolean hasProtocol = space >= 0 && request.startsWith("HTTP/", last) && !request.endsWith(" HTTP/");
        int pathStart = Math.max(0, space);
        int pathEnd = hasProtocol ? last : request.length();
        return List.of(
                request.substring(0, pathStart), request.substring(pathStart, pathEnd), request.substring(pathEnd));
    }

    private static boolean isNumberOrDash(String value) {
        return value.equals("-") || (!value.isEmpty() && FieldValues.skipDigits(value, 0) == value.length());
    }

    /** Reads a line from left to right. */
    private static final class Tokens {
        private final String line;
        private int at;
        private boolean isCutShort;

        Tokens(String line) {
            this.line = line;
        }

        boolean isAtQuote() {
            return line.startsWith("\"", at);
        }

        /** Reads a word or a quoted text. At the end of the line, it returns empty text. */
        String next() {
            if (!isAtQuote()) {
                return take(at, line.indexOf(' ', at) < 0 ? line.length() : line.indexOf(' ', at));
            }
            int close = at + 1;
            while (close < line.length() && line.charAt(close) != '"') {
                close += line.charAt(close) == '\\' ? 2 : 1;
            }
            return take(at + 1, close < line.length() ? close : -1);
        }

        String until(char delimiter) {
            return take(at, line.indexOf(delimiter, at));
        }

        /** An end of -1 means that the delimiter is missing. */
        private String take(int start, int end) {
            isCutShort |= end < 0;
            at = end < 0 ? line.length() : FieldValues.skipSpaces(line, Math.min(line.length(), end + 1));
            return end < 0 ? "" : line.substring(start, end);
        }
    }
}
