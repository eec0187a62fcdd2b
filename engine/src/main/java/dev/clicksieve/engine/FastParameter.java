package dev.clicksieve.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** Takes a parameter of a path's query where nothing has to be decoded, and leaves every other value to the plain function. */
final class FastParameter implements ComputedColumn.Filler {
    private final Column input;
    private final byte[] nameAndEquals;
    private final ComputedColumn.Filler otherwise;

    /** The name must be one for which {@link #canFind} holds. */
    FastParameter(Column input, String name, ComputedColumn.Filler otherwise) {
        this.input = input;
        this.nameAndEquals = (name + "=").getBytes(UTF_8);
        this.otherwise = otherwise;
    }

    static boolean canFind(String name) {
        return name.matches("[\\w.-]+");
    }

    @Override
    public void fill(int row, ComputedColumn out) {
        byte[] text = input.text;
        int start = input.starts[row];
        if (start == input.ends[row] || text[start] != '/') {
            otherwise.fill(row, out);
            return;
        }
        int end = Bytes.find(text, start, input.ends[row], '#');
        for (int at = Bytes.find(text, start, end, '?') + 1, next; at < end; at = next + 1) {
            next = Bytes.find(text, at, end, '&');
            if (Bytes.startsWith(text, at, next, nameAndEquals) && isLiteral(text, at, next)) {
                out.put(row, text, at + nameAndEquals.length, next);
                return;
            }
            int equals = Bytes.find(text, at, next, '=');
            if (Bytes.find(text, at, equals, '%') < equals
                    || Arrays.equals(text, at, equals, nameAndEquals, 0, nameAndEquals.length - 1)) {
                otherwise.fill(row, out);
                return;
            }
        }
        out.put(row, text, 0, 0);
    }

    /** Bytes outside ASCII are negative, and so count as spaces here. */
    private static boolean isLiteral(byte[] text, int from, int to) {
        for (int at = from; at < to; at++) {
            if (text[at] <= ' ' || text[at] == '%' || text[at] == '+') {
                return false;
            }
        }
        return true;
    }
}
