package dev.clicksieve.domain.format;

import dev.clicksieve.domain.text.FieldValues;
import io.vavr.control.Either;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Fields that are separated by runs of white space. The last field takes the rest of the line. */
record WordsSyntax() implements Fixed.Syntax {
    private static final Pattern SPACES = Pattern.compile("\\s+");

    @Override
    public LineParser parser(List<String> fields, List<String> wanted) {
        return Columns.select(fields, wanted, line -> {
            List<String> words = List.of(SPACES.split(FieldValues.trim(line), fields.size()));
            if (words.size() < fields.size()) {
                return Columns.tooFew(fields, words);
            }
            return Columns.isHeader(fields, words) ? Optional.empty() : Optional.of(Either.right(words));
        });
    }
}
