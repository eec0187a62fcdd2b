package dev.clicksieve.domain.format;

import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A format that needs no header, and so is its own layout. */
public final class Fixed implements Format, Layout {
    private final Grammar grammar;
    private final List<String> fields;
    private final String encoding;

    /** How the lines are split. */
    interface Grammar extends Serializable {
        Parser parser(List<String> fields, List<String> wanted);

        default Map<String, String> ownFields(String line) {
            return Map.of();
        }

        default boolean isOneRecord(byte[] message) {
            return false;
        }

        default Optional<String> timeField() {
            return Optional.empty();
        }
    }

    Fixed(Grammar grammar, List<String> fields, Charset encoding) {
        this.grammar = grammar;
        this.fields = List.copyOf(fields);
        this.encoding = encoding.name();
    }

    public Fixed encoding(Charset value) {
        return new Fixed(grammar, fields, Formats.lineBased(value));
    }

    @Override
    public Charset encoding() {
        return Charset.forName(encoding);
    }

    @Override
    public Optional<Layout> layout() {
        return Optional.of(this);
    }

    @Override
    public Optional<String> timeField() {
        return grammar.timeField();
    }

    @Override
    public List<String> fields() {
        return fields;
    }

    @Override
    public Parser parser(List<String> wanted) {
        return grammar.parser(fields, wanted);
    }

    @Override
    public Map<String, String> ownFields(String line) {
        return grammar.ownFields(line);
    }

    @Override
    public boolean isOneRecord(byte[] message) {
        return grammar.isOneRecord(message);
    }

    @Override
    public String toString() {
        return (grammar.getClass().isSynthetic() ? "words" : grammar.getClass().getName()) + " " + fields + " in "
                + encoding;
    }
}
