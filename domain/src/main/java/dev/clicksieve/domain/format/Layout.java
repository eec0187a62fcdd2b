package dev.clicksieve.domain.format;

import dev.clicksieve.domain.ledger.Reason;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;

/** Where the fields lie in the lines of one file or stream. */
public interface Layout extends Serializable {
    /** The fields that every line has. Empty where each line names its own, as in JSON. */
    List<String> fields();

    Charset encoding();

    /** Lines that start before this offset are a title or a header, and not records. */
    default long firstRecord() {
        return 0;
    }

    /** A parser, for one thread, that puts {@code wanted.get(i)} into column {@code i} and decodes nothing else. */
    Parser parser(List<String> wanted);

    /** Every field of a well-formed line, where {@link #fields()} cannot name them. */
    default Map<String, String> ownFields(String line) {
        return Map.of();
    }

    /** Whether a message that holds line breaks is one record, as an indented JSON object is, and not several. */
    default boolean isOneRecord(byte[] message) {
        return false;
    }

    /** Splits the lines of one layout. */
    interface Parser {
        /** Splits {@code text[from, to)}, which is valid UTF-8, not blank and without its line end. */
        void parse(byte[] text, int from, int to, Values out);
    }

    /** Receives one line's values. A column that is given no value is empty. */
    interface Values {
        /** The value is this range of the line's own array. Surrounding spaces are trimmed here. */
        void set(int column, int from, int to);

        /** The value had to be decoded, and lies in another array. */
        void copy(int column, byte[] value, int from, int to);

        /** The line is not a record at all: a header, or a row of empty cells. */
        void ignore();

        void reject(Reason reason, String detail);
    }
}
