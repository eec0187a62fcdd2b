package dev.clicksieve.engine.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.accesslog.AccessLogValues;
import dev.clicksieve.domain.accesslog.LogVariable;
import dev.clicksieve.domain.accesslog.ValueShape;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.LayoutSyntax;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.engine.bytes.AddressReader;
import dev.clicksieve.engine.bytes.Bytes;
import dev.clicksieve.engine.bytes.Prefix;
import java.util.List;
import java.util.Set;

/**
 * Parses an access log's line that has no user, and escapes only in quoted text, and in which no value holds the first byte of the text
 * after it.
 */
final class FastAccessLogParser implements FastParser {
    private static final Prefix PROTOCOL = new Prefix(" HTTP/");

    private final boolean isDefaultLayout;
    private final Prefix start;
    private final Prefix[] followingText;
    private final ValueShape[] shapes;
    private final boolean[] takesEscapes;
    private final LayoutSyntax.FieldPosition[] positions;
    private final int[] starts;
    private final int[] ends;

    /** For each request, where the spaces before its path and its protocol are. */
    private final int[] paths;

    private final int[] protocols;

    private final AddressReader client = new AddressReader();

    /** Whether a quoted value of the line has a backslash. */
    private boolean hasEscapes;

    /** In the usual format, anything may follow the agent. */
    FastAccessLogParser(LayoutSyntax layout, boolean isDefaultLayout, List<String> wanted) {
        this.isDefaultLayout = isDefaultLayout;
        start = new Prefix(layout.start());
        followingText = layout.variables().stream()
                .map(variable -> new Prefix(variable.followingText()))
                .toArray(Prefix[]::new);
        shapes = layout.variables().stream().map(LogVariable::shape).toArray(ValueShape[]::new);
        positions = layout.positionsOf(wanted).toArray(LayoutSyntax.FieldPosition[]::new);
        takesEscapes = new boolean[shapes.length];
        for (int i = 0; i < shapes.length; i++) {
            takesEscapes[i] = layout.variables().get(i).followingText().startsWith("\"")
                    && Set.of(ValueShape.TEXT, ValueShape.LIST, ValueShape.REQUEST)
                            .contains(shapes[i]);
        }
        starts = new int[followingText.length];
        ends = new int[followingText.length];
        paths = new int[followingText.length];
        protocols = new int[followingText.length];
    }

    static boolean canRead(LayoutSyntax layout) {
        return layout.variables().stream()
                        .limit(layout.variables().size() - 1L)
                        .noneMatch(variable -> variable.followingText().isEmpty())
                && layout.variables().stream()
                        .noneMatch(variable -> variable.followingText().contains("\\")
                                || (variable.spaces() > 0
                                        && variable.followingText().startsWith(" ")));
    }

    @Override
    public boolean parse(byte[] text, int from, int to, Layout.Values out) {
        if (!start.starts(text, from, to)) {
            return false;
        }
        hasEscapes = false;
        int at = from + start.length;
        for (int i = 0; i < followingText.length; i++) {
            starts[i] = at;
            boolean isLast = followingText[i].length == 0;
            ends[i] = Bytes.findEither(text, at, to, isLast ? (byte) '\\' : followingText[i].first(), '\\');
            if (ends[i] < to && text[ends[i]] == '\\' && takesEscapes[i]) {
                ends[i] = closingQuote(text, ends[i], to);
            }
            if (!(isLast ? ends[i] == to : followingText[i].starts(text, ends[i], to)) || !isPlain(i, text, to)) {
                return false;
            }
            at = ends[i] + followingText[i].length;
        }
        if (at < to && !isDefaultLayout) {
            return false;
        }
        for (int column = 0; column < positions.length; column++) {
            set(column, text, out);
        }
        return true;
    }

    private int closingQuote(byte[] text, int backslash, int to) {
        hasEscapes = true;
        int at = backslash;
        while (at < to && text[at] == '\\') {
            at = Bytes.findEither(text, Math.min(to, at + 2), to, '"', '\\');
        }
        return at;
    }

    private void set(int column, byte[] text, Layout.Values out) {
        int from = starts[positions[column].variable()];
        int to = ends[positions[column].variable()];
        int part = positions[column].part();
        int path = part < 0 ? to : paths[positions[column].variable()];
        int protocol = protocols[positions[column].variable()];
        int first = part <= 0 ? from : part == 1 ? path : protocol;
        int end = part <= 0 ? path : part == 1 ? protocol : to;
        if (hasEscapes && Bytes.find(text, first, end, '\\') < end) {
            String written = Bytes.string(text, first, end);
            byte[] value = AccessLogValues.unescape(part < 0 ? FieldValues.trim(written) : written)
                    .getBytes(UTF_8);
            out.copy(column, value, 0, value.length);
        } else {
            out.set(column, first, end);
        }
    }

    /** Whether the value is of the commonest kind for its shape. */
    private boolean isPlain(int variable, byte[] text, int lineEnd) {
        int from = starts[variable];
        int to = ends[variable];
        return (to == from + 1
                        && text[from] == '-'
                        && shapes[variable] != ValueShape.REQUEST
                        && shapes[variable] != ValueShape.LIST)
                || switch (shapes[variable]) {
                    case CLIENT ->
                        (from < to && Bytes.hasOnlyDigitsAndDots(text, from, to)) || client.read(text, from, to);
                    case IDENTITY, USER -> false;
                    case STATUS -> to - from == 3 && Bytes.skipDigits(text, from, to) == to;
                    case NUMBER -> isNumber(text, from, to);
                    case WORD -> Bytes.findEither(text, from, to, ' ', '\t') == to;
                    case LIST ->
                        to == lineEnd
                                || text[to] == '"'
                                || (to > from
                                        && text[to - 1] != ','
                                        && text[to - 1] != ':'
                                        && text[to] != ','
                                        && (to + 1 == lineEnd || text[to + 1] != ':'));
                    case REQUEST -> isThreeWords(variable, text, from, to);
                    case TIME, TEXT -> true;
                };
    }

    private static boolean isNumber(byte[] text, int from, int to) {
        int point = Bytes.skipDigits(text, from, to);
        return point > from && (point == to || (text[point] == '.' && Bytes.skipDigits(text, point + 1, to) == to));
    }

    private boolean isThreeWords(int variable, byte[] text, int from, int to) {
        int path = Bytes.find(text, from, to, ' ');
        int protocol = path > from && path < to ? Bytes.find(text, path + 1, to, ' ') : to;
        paths[variable] = path;
        protocols[variable] = protocol;
        return PROTOCOL.starts(text, protocol, to - 1)
                && Bytes.find(text, protocol + 1, to, ' ') == to
                && !Bytes.isSpace(text[from])
                && !Bytes.isSpace(text[to - 1]);
    }
}
