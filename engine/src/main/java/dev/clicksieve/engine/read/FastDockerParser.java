package dev.clicksieve.engine.read;

import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.engine.bytes.Bytes;
import java.util.List;

/** Parses the text of a line of Docker, if that ends with a line feed and has no other control character. */
final class FastDockerParser implements FastParser {
    private final FastParser outer = new FastJsonParser(List.of(), List.of("log"));
    private final FastParser inner;
    private final LogMember member = new LogMember();

    FastDockerParser(FastParser inner) {
        this.inner = inner;
    }

    @Override
    public boolean parse(byte[] text, int from, int to, Layout.Values out) {
        member.length = 0;
        if (!outer.parse(text, from, to, member) || member.length < 2) {
            return false;
        }
        byte[] line = member.text;
        int end = member.length - 1;
        return line[end] == '\n'
                && !hasControls(line, end)
                && Bytes.trimStart(line, 0, end) < end
                && inner.parse(line, 0, end, new Copying(line, out));
    }

    private static boolean hasControls(byte[] line, int end) {
        int at = Bytes.findFirstBelow(line, 0, end, (byte) ' ');
        while (at < end && line[at] < 0) {
            at = Bytes.findFirstBelow(line, at + 1, end, (byte) ' ');
        }
        return at < end;
    }

    /** A fast parser gives up where the plain one would ignore or reject a line. */
    private interface OfFastParser extends Layout.Values {
        @Override
        default void ignore() {
            throw new IllegalStateException();
        }

        @Override
        default void reject(Reason reason, String detail) {
            throw new IllegalStateException(detail);
        }
    }

    /** Takes the member's value where it was decoded. One that needs no decoding has no line feed. */
    private static final class LogMember implements OfFastParser {
        byte[] text = {};
        int length;

        @Override
        public void set(int column, int from, int to) {
            length = 0;
        }

        @Override
        public void copy(int column, byte[] value, int from, int to) {
            text = value;
            length = to;
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It lives for one call.
    private record Copying(byte[] line, Layout.Values out) implements OfFastParser {
        @Override
        public void set(int column, int from, int to) {
            out.copy(column, line, from, to);
        }

        @Override
        public void copy(int column, byte[] value, int from, int to) {
            out.copy(column, value, from, to);
        }
    }
}
