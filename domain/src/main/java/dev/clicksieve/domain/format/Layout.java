package dev.clicksieve.domain.format;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.framing.Framing;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.text.Case;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says where the fields lie in the lines of one file or stream. */
@Api
public interface Layout extends Serializable {
    /** The fields that every line has. The list is empty if each line names its own fields, as in JSON. */
    List<String> fields();

    /** The fields without those whose name is empty, which are columns that nobody can ask for. */
    default List<String> namedFields() {
        return fields().stream().filter(name -> !name.isEmpty()).toList();
    }

    default boolean mayHave(String field) {
        return fields().isEmpty() || Case.indexOf(fields(), field) >= 0;
    }

    Charset encoding();

    /** Lines that start before this offset are a title or a header, and are not records. */
    default long firstRecord() {
        return 0;
    }

    /**
     * Whether a line of a file can change how the later lines are read, so that the file must be cut wherever
     * {@link #after} gives another layout.
     */
    default boolean changesWithinAFile() {
        return false;
    }

    /**
     * Whether one of some lines may change the layout, or be a piece of a split line. It is a quick test, which may say
     * yes in vain. The lines are given as one character for each byte.
     */
    default boolean mayChangeIn(String lines) {
        return changesWithinAFile();
    }

    /** The layout of the lines that follow this one in a file. It equals this layout unless the line changes it. */
    default Layout after(String line) {
        return this;
    }

    /** The plain function that parses a line of this layout. Unless it is overridden, it calls {@link #parser}. */
    default LineParser lineParser(List<String> wanted) {
        return ParserAdapters.onText(parser(wanted), wanted.size());
    }

    /**
     * A parser of bytes, for one thread. It puts {@code wanted.get(i)} into column {@code i}, and decodes nothing else.
     */
    Parser parser(List<String> wanted);

    /** Every field of a well-formed line. It is called only if {@link #fields()} is empty. */
    default Map<String, String> ownFields(String line) {
        return Map.of();
    }

    /** How the records of a file or a message are found. It is empty if each line is one. */
    default Optional<Framing> framing() {
        return Optional.empty();
    }

    /** Whether a message that holds line breaks is a single record. It is asked only without a {@link #framing}. */
    default boolean isOneRecord(byte[] message) {
        return false;
    }

    /** Splits lines that are given as bytes. A format of your own implements it for speed. */
    interface Parser {
        /** Splits {@code text[from, to)}, which is valid UTF-8, is not blank and has no line end after it. */
        void parse(byte[] text, int from, int to, Values out);
    }

    /** Receives the values of one line, and trims them. A column that is given no value is empty. */
    interface Values {
        /** Gives a value that is a range of the line's own array. */
        void set(int column, int from, int to);

        /** Gives a value that had to be decoded, and lies in another array. */
        void copy(int column, byte[] value, int from, int to);

        /** Says that the line is not a record, but a header or a row of empty values. */
        void ignore();

        void reject(Reason reason, String detail);
    }
}
