package dev.clicksieve.storage.statement;

import dev.clicksieve.domain.text.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One key's numbers. In a piece it is a line of text: the numbers with a space after each, a tab, and the key as a JSON
 * string.
 *
 * @param key as the count's hashes have it
 */
record Line(String key, List<BigDecimal> numbers) {
    static Line read(String text) {
        int tab = text.indexOf('\t');
        List<BigDecimal> numbers = new ArrayList<>();
        for (int from = 0, space; from < tab; from = space + 1) {
            space = text.indexOf(' ', from);
            numbers.add(new BigDecimal(text.substring(from, space)));
        }
        return new Line(Json.read(text.substring(tab + 1), String.class), numbers);
    }

    void writeTo(StringBuilder text) {
        numbers.forEach(number -> text.append(number).append(' '));
        text.append('\t').append(Json.write(key)).append('\n');
    }

    Line plus(Line other) {
        return new Line(
                key,
                IntStream.range(0, numbers.size())
                        .mapToObj(i -> numbers.get(i).add(other.numbers.get(i)))
                        .toList());
    }

    Line negated() {
        return new Line(key, numbers.stream().map(BigDecimal::negate).toList());
    }

    /** The numbers at these places, where -1 gives zero. */
    Line picking(int[] places) {
        return new Line(
                key,
                IntStream.of(places)
                        .mapToObj(place -> place < 0 ? BigDecimal.ZERO : numbers.get(place))
                        .toList());
    }

    boolean hasAnyNumber() {
        return numbers.stream().anyMatch(number -> number.signum() != 0);
    }
}
