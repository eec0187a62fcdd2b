package dev.clicksieve.domain.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.FieldValues;
import io.vavr.control.Either;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Converts between a {@link LineParser}, which works on text, and a {@link Layout.Parser}, which works on bytes. */
public final class ParserAdapters {
    private ParserAdapters() {}

    public static Layout.Parser onBytes(LineParser parser) {
        return (text, from, to, out) -> parser.parse(new String(text, from, to - from, UTF_8))
                .ifPresentOrElse(
                        parsed -> parsed.peekLeft(rejection -> out.reject(rejection.reason(), rejection.detail()))
                                .forEach(values -> copy(values, out)),
                        out::ignore);
    }

    static LineParser onText(Layout.Parser parser, int columns) {
        return line -> {
            Collector collector = new Collector(line.getBytes(UTF_8), columns);
            parser.parse(collector.text, 0, collector.text.length, collector);
            return collector.result;
        };
    }

    private static void copy(List<String> values, Layout.Values out) {
        for (int column = 0; column < values.size(); column++) {
            byte[] value = values.get(column).getBytes(UTF_8);
            out.copy(column, value, 0, value.length);
        }
    }

    private static final class Collector implements Layout.Values {
        private final byte[] text;
        private final List<String> values;
        private Optional<Either<Rejection, List<String>>> result;

        Collector(byte[] text, int columns) {
            this.text = text;
            this.values = new ArrayList<>(Collections.nCopies(columns, ""));
            this.result = Optional.of(Either.right(values));
        }

        @Override
        public void set(int column, int from, int to) {
            copy(column, text, from, to);
        }

        @Override
        public void copy(int column, byte[] value, int from, int to) {
            values.set(column, FieldValues.normalize(new String(value, from, to - from, UTF_8)));
        }

        @Override
        public void ignore() {
            result = Optional.empty();
        }

        @Override
        public void reject(Reason reason, String detail) {
            result = Rejection.ofLine(reason, detail);
        }
    }
}
