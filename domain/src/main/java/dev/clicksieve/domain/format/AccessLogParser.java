package dev.clicksieve.domain.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.text.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads {@code ip identity user [time] "request" status bytes}, then perhaps {@code "referrer" "agent"} and more. */
final class AccessLogParser implements Layout.Parser {
    static final List<String> FIELDS =
            List.of("ip", "user", "time", "method", "path", "protocol", "status", "bytes", "referrer", "agent");

    private static final int IP = 0;
    private static final int USER = 1;
    private static final int TIME = 2;
    private static final int METHOD = 3;
    private static final int PATH = 4;
    private static final int PROTOCOL = 5;
    private static final int STATUS = 6;
    private static final int BYTES = 7;
    private static final int REFERRER = 8;
    private static final int AGENT = 9;
    private static final byte[] HTTP = "HTTP/".getBytes(US_ASCII);

    private final int[] fieldOfColumn;
    private final int[] starts = new int[FIELDS.size()];
    private final int[] ends = new int[FIELDS.size()];
    private byte[] text = new byte[0];
    private int at;
    private int end;

    private AccessLogParser(List<String> wanted) {
        fieldOfColumn = Formats.positions(FIELDS, wanted);
    }

    @Override
    public void parse(byte[] line, int from, int to, Layout.Values out) {
        text = line;
        at = Bytes.trimStart(line, from, to);
        end = Bytes.trimEnd(line, at, to);
        String problem = split();
        if (problem != null) {
            out.reject(Reason.MALFORMED, problem);
            return;
        }
        for (int column = 0; column < fieldOfColumn.length; column++) {
            int start = starts[fieldOfColumn[column]];
            int stop = ends[fieldOfColumn[column]];
            if (Bytes.find(line, start, stop, '\\') == stop) {
                out.set(column, start, stop);
            } else {
                byte[] value = unescaped(start, stop);
                out.copy(column, value, 0, value.length);
            }
        }
    }

    private @Nullable String split() {
        token(IP);
        token(USER); // The identity, which nothing uses.
        int open = Bytes.find(text, at, end, '[');
        int close = Bytes.find(text, open, end, ']');
        if (close == end) {
            return "has no [time]";
        }
        take(USER, at, open, open);
        take(TIME, open + 1, close, close + 1);
        if (at == end || text[at] != '"' || !token(PATH)) {
            return "has no \"request\", or is cut short in it";
        }
        splitRequest(starts[PATH], ends[PATH]);
        if (!token(STATUS) || !token(BYTES) || !isNumberOrDash(STATUS) || !isNumberOrDash(BYTES)) {
            return "has no status and size after the request";
        }
        return token(REFERRER) && token(AGENT) ? null : "is cut short: a quote is not closed";
    }

    /** Takes a word or a quoted text, which is empty at the end of the line. False if a quote is not closed. */
    private boolean token(int field) {
        if (at == end || text[at] != '"') {
            int stop = Bytes.find(text, at, end, ' ');
            take(field, at, stop, stop);
            return true;
        }
        int close = Bytes.find(text, at + 1, end, '"');
        while (close < end && isEscaped(close)) {
            close = Bytes.find(text, close + 1, end, '"');
        }
        take(field, at + 1, close, Math.min(end, close + 1));
        return close < end;
    }

    private boolean isEscaped(int quote) {
        int before = quote;
        while (text[before - 1] == '\\') {
            before--;
        }
        return (quote - before) % 2 == 1;
    }

    private void take(int field, int from, int to, int next) {
        starts[field] = from;
        ends[field] = to;
        at = Bytes.trimStart(text, next, end);
    }

    /** What a scanner sends may be no request at all. Then all of it is the path. */
    private void splitRequest(int from, int to) {
        int space = Bytes.find(text, from, to, ' ');
        int last = to;
        while (last > space && text[last - 1] != ' ') {
            last--;
        }
        boolean hasProtocol =
                to - last > HTTP.length && Arrays.equals(text, last, last + HTTP.length, HTTP, 0, HTTP.length);
        starts[METHOD] = from;
        ends[METHOD] = space < to ? space : from;
        starts[PATH] = ends[METHOD];
        ends[PATH] = hasProtocol ? last : to;
        starts[PROTOCOL] = ends[PATH];
        ends[PROTOCOL] = to;
    }

    private boolean isNumberOrDash(int field) {
        for (int i = starts[field]; i < ends[field]; i++) {
            if (text[i] < '0' || text[i] > '9') {
                return text[i] == '-' && ends[field] - starts[field] == 1;
            }
        }
        return starts[field] < ends[field];
    }

    /** Undoes the escapes of a quote and a backslash. Those of other bytes stay, as the bytes need not be text. */
    private byte[] unescaped(int from, int to) {
        byte[] value = new byte[to - from];
        int length = 0;
        for (int i = from; i < to; i++) {
            if (text[i] == '\\' && i + 1 < to && (text[i + 1] == '"' || text[i + 1] == '\\')) {
                i++;
            }
            value[length++] = text[i];
        }
        return Arrays.copyOf(value, length);
    }

    static final class Grammar implements Fixed.Grammar {
        @Override
        public Layout.Parser parser(List<String> fields, List<String> wanted) {
            return new AccessLogParser(wanted);
        }

        @Override
        public Optional<String> timeField() {
            return Optional.of(FIELDS.get(TIME));
        }
    }
}
