package dev.clicksieve.domain.format;

import dev.clicksieve.domain.text.FieldValues;
import io.vavr.control.Either;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Fields that are separated by runs of white space. The last field takes the rest of the line. */
record WordsSyntax() implements Fixed.Syntax {

    @Override
    public LineParser parser(List<String> fields, List<String> wanted) {
        return Columns.select(fields, wanted, line -> {
            List<String> words = split(FieldValues.trim(line), fields.size());
            if (words.size() < fields.size()) {
                return Columns.tooFew(fields, words);
            }
            return Columns.isHeader(fields, words) ? Optional.empty() : Optional.of(Either.right(words));
        });
    }

    private static List<String> split(String line, int most) {
        List<String> words = new ArrayList<>(most);
        int start = 0;
        for (int at = 0; at < line.length() && words.size() < most - 1; at++) {
            if (FieldValues.isSpace(line.charAt(at))) {
                words.add(line.substring(start, at));
                start = FieldValues.skipSpaces(line, at);
                at = start;
            }
        }
        words.add(line.substring(start));
        return words;
    }
}
