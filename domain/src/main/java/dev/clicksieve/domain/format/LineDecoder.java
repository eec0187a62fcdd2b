package dev.clicksieve.domain.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.Bytes;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Brings a line that may not be plain ASCII into a block: as UTF-8, or marked as not being in the stated encoding. */
final class LineDecoder {
    private static final char BYTE_ORDER_MARK = '\uFEFF';
    private static final int UTF_8_MARK_BYTES = 3;

    private final CharsetDecoder decoder;
    private final boolean isUtf8;
    private final Rejection rejection;
    private CharBuffer decoded = CharBuffer.allocate(0);

    LineDecoder(Charset encoding) {
        decoder = encoding.newDecoder();
        isUtf8 = encoding.equals(UTF_8);
        rejection = new Rejection(
                Reason.BAD_ENCODING, "the line is not " + encoding.name() + "; set the format's encoding");
    }

    void add(Lines lines, int from, int to, long offset, long number) {
        if (decoded.capacity() < 2 * (to - from)) {
            decoded = CharBuffer.allocate(4 * (to - from));
        }
        CoderResult result =
                decoder.reset().decode(ByteBuffer.wrap(lines.text, from, to - from), decoded.clear(), true);
        if (result.isError()) {
            lines.add(from, to, offset, number, rejection);
        } else if (isUtf8) {
            int start = decoded.get(0) == BYTE_ORDER_MARK ? from + UTF_8_MARK_BYTES : from;
            if (Bytes.trimStart(lines.text, start, to) < to) {
                lines.addDecoded(start, to, offset, number, decoded.flip());
            }
        } else {
            byte[] utf8 = decoded.flip().toString().getBytes(UTF_8);
            int start = lines.append(utf8, 0, utf8.length);
            lines.addDecoded(start, start + utf8.length, offset, number, decoded);
        }
    }
}
