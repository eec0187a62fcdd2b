package dev.clicksieve.domain.format;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.framing.Framing;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A format whose layout is fixed, because its files have no header. */
@Api
public final class Fixed implements Format, Layout {
    private final Syntax syntax;
    private final List<String> fields;
    private final String encoding;

    /** Says how the lines are split. The methods mean what those of {@link Layout} and {@link Format} do. */
    interface Syntax extends Serializable {
        LineParser parser(List<String> fields, List<String> wanted);

        default Map<String, String> ownFields(String line) {
            return Map.of();
        }

        default Optional<Framing> framing(Charset encoding) {
            return Optional.empty();
        }

        default Optional<String> timeField() {
            return Optional.empty();
        }
    }

    Fixed(Syntax syntax, List<String> fields, Charset encoding) {
        this.syntax = syntax;
        this.fields = List.copyOf(fields);
        this.encoding = encoding.name();
    }

    public Fixed encoding(Charset value) {
        return new Fixed(syntax, fields, Formats.lineBased(value));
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
        return syntax.timeField();
    }

    @Override
    public List<String> fields() {
        return fields;
    }

    @Override
    public LineParser lineParser(List<String> wanted) {
        return syntax.parser(fields, wanted);
    }

    @Override
    public Parser parser(List<String> wanted) {
        return ParserAdapters.onBytes(lineParser(wanted));
    }

    /** Whether this is an access log in one of the usual formats, for which no layout was given. */
    public boolean isDefaultAccessLog() {
        return syntax instanceof AccessLogSyntax;
    }

    /** The layout of an access log. Of the usual formats, it is that of the combined one. */
    public Optional<LayoutSyntax> accessLogLayout() {
        return isDefaultAccessLog()
                ? Optional.of(AccessLogSyntax.COMBINED)
                : Optional.of(syntax).filter(LayoutSyntax.class::isInstance).map(LayoutSyntax.class::cast);
    }

    Syntax syntax() {
        return syntax;
    }

    public boolean isWords() {
        return syntax instanceof WordsSyntax;
    }

    public boolean isJson() {
        return syntax instanceof JsonSyntax;
    }

    @Override
    public Map<String, String> ownFields(String line) {
        return syntax.ownFields(line);
    }

    @Override
    public Optional<Framing> framing() {
        return syntax.framing(encoding());
    }

    @Override
    public String toString() {
        return syntax + " " + fields + " in " + encoding;
    }
}
