package dev.clicksieve.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.LayoutSyntax;
import dev.clicksieve.domain.format.ValueShape;
import java.util.List;

/** Parses an access log's line that has no escapes, and in which no value holds the first byte of the text after it. */
final class FastAccessLogParser implements FastParser {
    private static final byte[] PROTOCOL = " HTTP/".getBytes(UTF_8);

    private final boolean isUsual;
    private final byte[] start;
    private final byte[][] after;
    private final ValueShape[] shapes;
    private final LayoutSyntax.Source[] sources;
    private final int[] starts;
    private final int[] ends;

    /** In the usual format, only a line without a user is read here, and anything may follow the agent. */
    FastAccessLogParser(LayoutSyntax layout, boolean isUsual, List<String> wanted) {
        this.isUsual = isUsual;
        start = layout.start().getBytes(UTF_8);
        after = layout.variables().stream()
                .map(variable -> variable.after().getBytes(UTF_8))
                .toArray(byte[][]::new);
        shapes = layout.variables().stream()
                .map(variable ->
                        isUsual && variable.name().equals("remote_user") ? ValueShape.STATUS : variable.shape())
                .toArray(ValueShape[]::new);
        sources = layout.sourcesOf(wanted).toArray(LayoutSyntax.Source[]::new);
        starts = new int[after.length];
        ends = new int[after.length];
    }

    static boolean canRead(LayoutSyntax layout) {
        return layout.variables().stream()
                        .limit(layout.variables().size() - 1L)
                        .noneMatch(variable -> variable.after().isEmpty())
                && layout.variables().stream()
                        .noneMatch(variable ->
                                variable.spaces() > 0 && variable.after().startsWith(" "));
    }

    @Override
    public boolean parse(byte[] text, int from, int to, Layout.Values out) {
        if (!Bytes.startsWith(text, from, to, start) || Bytes.find(text, from, to, '\\') < to) {
            return false;
        }
        int at = from + start.length;
        for (int i = 0; i < after.length; i++) {
            starts[i] = at;
            ends[i] = after[i].length == 0 ? to : Bytes.find(text, at, to, after[i][0]);
            if (!Bytes.startsWith(text, ends[i], to, after[i]) || !isPlain(i, text, to)) {
                return false;
            }
            at = ends[i] + after[i].length;
        }
        if (at < to && !isUsual) {
            return false;
        }
        for (int column = 0; column < sources.length; column++) {
            set(column, text, out);
        }
        return true;
    }

    private void set(int column, byte[] text, Layout.Values out) {
        int from = starts[sources[column].variable()];
        int to = ends[sources[column].variable()];
        int part = sources[column].part();
        int path = part < 0 ? to : Bytes.find(text, from, to, ' ');
        int protocol = part < 0 ? to : Bytes.find(text, path + 1, to, ' ');
        out.set(column, part <= 0 ? from : part == 1 ? path : protocol, part <= 0 ? path : part == 1 ? protocol : to);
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
                    case CLIENT -> Ipv4.parse(text, from, to) >= 0;
                    case STATUS -> to - from == 3 && Bytes.skipDigits(text, from, to) == to;
                    case NUMBER -> isNumber(text, from, to);
                    case WORD -> Bytes.find(text, from, to, ' ') == to && Bytes.find(text, from, to, '\t') == to;
                    case LIST ->
                        to == lineEnd
                                || text[to] == '"'
                                || (to > from
                                        && text[to - 1] != ','
                                        && text[to - 1] != ':'
                                        && text[to] != ','
                                        && (to + 1 == lineEnd || text[to + 1] != ':'));
                    case REQUEST -> isThreeWords(text, from, to);
                    case TIME, TEXT -> true;
                };
    }

    private static boolean isNumber(byte[] text, int from, int to) {
        int point = Bytes.skipDigits(text, from, to);
        return point > from && (point == to || (text[point] == '.' && Bytes.skipDigits(text, point + 1, to) == to));
    }

    private static boolean isThreeWords(byte[] text, int from, int to) {
        int path = Bytes.find(text, from, to, ' ');
        int protocol = path > from && path < to ? Bytes.find(text, path + 1, to, ' ') : to;
        return Bytes.startsWith(text, protocol, to - 1, PROTOCOL)
                && Bytes.find(text, protocol + 1, to, ' ') == to
                && !Bytes.isSpace(text[from])
                && !Bytes.isSpace(text[to - 1]);
    }
}
