package dev.clicksieve.engine.read;

import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.WrappedLayout;
import dev.clicksieve.engine.bytes.Bytes;
import dev.clicksieve.engine.bytes.Dictionary;
import dev.clicksieve.engine.bytes.Prefix;
import java.util.BitSet;

/**
 * Parses a line behind a header of syslog or Kubernetes. Headers that differ only in their digits end at the same place,
 * so the wrapper is asked about one of them.
 */
final class FastHeaderParser implements FastParser {
    private static final int NO_HEADER = -1;
    private static final int LONGEST_HEADER = 200;
    private static final int MOST_SHAPES = 10_000;

    /** The digits among these first bytes are taken as they are, because the version of a syslog message lies there. */
    private static final int EXACT_BYTES = "<191> 1".length();

    private static final Prefix REPEATED = new Prefix(WrappedLayout.REPEATED);

    private final WrappedLayout layout;
    private final FastParser inner;
    private final Dictionary shapes = new Dictionary();
    private final BitSet lengths = new BitSet();
    private final byte[] shape = new byte[LONGEST_HEADER + Bytes.SPARE];

    FastHeaderParser(WrappedLayout layout, FastParser inner) {
        this.layout = layout;
        this.inner = inner;
    }

    @Override
    public boolean parse(byte[] text, int from, int to, Layout.Values out) {
        int length = lengthOfHeader(text, from, to);
        int start = from + length;
        return length != NO_HEADER
                && text[start] > ' '
                && !REPEATED.starts(text, start, to)
                && inner.parse(text, start, to, out);
    }

    private int lengthOfHeader(byte[] text, int from, int to) {
        int filled = 0;
        for (int length = lengths.nextSetBit(0);
                length >= 0 && from + length < to;
                length = lengths.nextSetBit(length + 1)) {
            if (text[from + length - 1] == ' ') {
                fillShape(text, from, filled, length);
                filled = length;
                if (shapes.find(shape, 0, length) != Dictionary.MISSING) {
                    return length;
                }
            }
        }
        return learn(text, from, to);
    }

    private int learn(byte[] text, int from, int to) {
        int ascii = Bytes.findFirstBelow(text, from, Math.min(to, from + LONGEST_HEADER), (byte) 1) - from;
        int length =
                layout.lengthOfHeader(Bytes.string(text, from, from + ascii)).orElse(NO_HEADER);
        if (length != NO_HEADER && shapes.size() < MOST_SHAPES) {
            fillShape(text, from, 0, length);
            var unused = shapes.add(shape, 0, length);
            lengths.set(length);
        }
        return length < ascii ? length : NO_HEADER;
    }

    private void fillShape(byte[] text, int from, int filled, int length) {
        for (int at = filled; at < length; at++) {
            byte value = text[from + at];
            shape[at] = at >= EXACT_BYTES && (char) (value - '0') <= 9 ? (byte) '0' : value;
        }
    }
}
