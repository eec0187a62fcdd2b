package dev.clicksieve.domain.format;

import dev.clicksieve.domain.text.SafeText;
import io.vavr.control.Either;
import java.nio.charset.Charset;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Comma-separated values, or values separated by any other one character. */
public final class Csv implements Format {
    private final List<String> fields;
    private final @Nullable Character separator;
    private final String encoding;

    Csv(List<String> fields, @Nullable Character separator, Charset encoding) {
        this.fields = List.copyOf(fields);
        this.separator = separator;
        this.encoding = encoding.name();
    }

    /** Sets the separator. By default a file may use a comma, semicolon, tab or bar, and a stream uses a comma. */
    public Csv separator(char value) {
        return new Csv(fields, value, Charset.forName(encoding));
    }

    public Csv encoding(Charset value) {
        return new Csv(fields, separator, Formats.lineBased(value));
    }

    @Override
    public Optional<Layout> layout() {
        return fields.isEmpty()
                ? Optional.empty()
                : Optional.of(positional(separators().charAt(0)));
    }

    @Override
    public Either<String, Layout> layoutOf(byte[] head, Set<String> needed) {
        Charset charset = Charset.forName(encoding);
        if (fields.isEmpty()) {
            return CsvHeader.find(head, charset, separators(), needed).map(this::below);
        }
        Set<String> all = new LinkedHashSet<>(fields);
        return CsvHeader.find(head, charset, separators(), all)
                .map(this::below)
                .orElse(() -> CsvHeader.rows(head, charset, separators()).stream()
                        .filter(row ->
                                row.cells() >= fields.size() && row.names().size() <= fields.size())
                        .findFirst()
                        .map(first -> byPosition(first, first.named(all)))
                        .orElseGet(() -> Either.right(positional(separators().charAt(0)))));
    }

    @Override
    public String toString() {
        return "csv " + fields + " separated by " + separators() + " in " + encoding;
    }

    /** A first row that names most of the fields is a header, even if the pipeline has other names for some columns. */
    private Either<String, Layout> byPosition(CsvHeader first, long named) {
        if (named < 2 || named * 2 < fields.size()) {
            return Either.right(positional(first.separator()));
        }
        long inPlace = IntStream.range(0, first.names().size())
                .filter(i -> first.names().get(i).equalsIgnoreCase(fields.get(i)))
                .count();
        return inPlace == named
                ? Either.right(new CsvLayout(fields, first.separator(), encoding, first.end()))
                : Either.left("has the header " + SafeText.excerpt(String.join(", ", first.names()), 400)
                        + ", which does not agree with the format's fields");
    }

    private String separators() {
        return CsvHeader.separators(Objects.toString(separator, ""));
    }

    private Layout positional(char found) {
        return new CsvLayout(fields, found, encoding, 0);
    }

    private Layout below(CsvHeader header) {
        return new CsvLayout(header.names(), header.separator(), encoding, header.end());
    }
}
