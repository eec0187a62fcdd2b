package dev.clicksieve.domain.format;

import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.FieldValues;
import io.vavr.control.Either;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The rules that the formats share whose fields are known by their position. */
final class Columns {
    private Columns() {}

    /** Narrows a parser that gives every field in order to the wanted fields, and normalizes their values. */
    static LineParser select(List<String> fields, List<String> wanted, LineParser everyField) {
        List<Integer> positions =
                wanted.stream().map(name -> Case.indexOf(fields, name)).toList();
        return line -> everyField
                .parse(line)
                .map(parsed -> parsed.map(values -> positions.stream()
                        .map(position -> FieldValues.normalize(values.get(position)))
                        .toList()));
    }

    /**
     * Whether a line repeats the header, as happens in the middle of files that were joined. A single value is never
     * taken for a header, because it may well be a click.
     */
    static boolean isHeader(List<String> fields, List<String> values) {
        return fields.size() > 1
                && IntStream.range(0, fields.size())
                        .allMatch(i -> fields.get(i).equalsIgnoreCase(FieldValues.normalize(values.get(i))));
    }

    static Optional<Either<Rejection, List<String>>> tooFew(List<String> fields, List<String> values) {
        return Rejection.ofLine(Reason.TOO_FEW_FIELDS, "has " + values.size() + " of " + fields.size() + " fields");
    }
}
