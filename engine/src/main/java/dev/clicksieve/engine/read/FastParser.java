package dev.clicksieve.engine.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.format.CsvLayout;
import dev.clicksieve.domain.format.Fixed;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.W3cLayout;
import dev.clicksieve.domain.format.WrappedLayout;
import dev.clicksieve.domain.format.Wrapper;
import dev.clicksieve.engine.bytes.Bytes;
import java.util.List;

/**
 * Parses the commonest lines of a layout without allocating, and leaves every other line to the layout's own parser.
 */
interface FastParser {
    /** Returns false if it has given up. Any values that it has set by then will be overwritten. The text has {@link Bytes#SPARE} bytes. */
    boolean parse(byte[] text, int from, int to, Layout.Values out);

    static FastParser of(Layout layout, List<String> wanted) {
        if (layout instanceof CsvLayout csv && csv.dialect().separator().getBytes(UTF_8).length == 1) {
            return new FastCsvParser(csv, wanted);
        }
        if (layout instanceof WrappedLayout wrapped) {
            FastParser inner = of(wrapped.inner(), wanted);
            return wrapped.wrapper() == Wrapper.DOCKER
                    ? new FastDockerParser(inner)
                    : new FastHeaderParser(wrapped, inner);
        }
        if (layout instanceof W3cLayout w3c) {
            return new FastW3cParser(w3c, wanted);
        }
        if (layout instanceof Fixed fixed
                && fixed.accessLogLayout().filter(FastAccessLogParser::canRead).isPresent()) {
            return new FastAccessLogParser(fixed.accessLogLayout().orElseThrow(), fixed.isDefaultAccessLog(), wanted);
        }
        return layout instanceof Fixed fixed && fixed.isJson()
                ? new FastJsonParser(fixed.fields(), wanted)
                : (text, from, to, out) -> false;
    }
}
