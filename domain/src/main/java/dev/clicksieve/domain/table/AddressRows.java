package dev.clicksieve.domain.table;

import dev.clicksieve.domain.web.AddressIndex;
import dev.clicksieve.domain.web.IpAddress;
import dev.clicksieve.domain.web.IpRange;
import io.vavr.control.Either;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A table whose keys are ranges of addresses. Where ranges lie inside each other, the narrowest wins. */
public final class AddressRows implements Rows {
    private final List<String> columns;
    private final AddressIndex index;

    private final Column[] values;

    /** One row, and the line of the file at which it stands. */
    public record Row(IpRange range, List<String> values, long line) implements Serializable {}

    /** The lines of two rows that leave open which of them holds for an address. */
    public record Conflict(long firstLine, long lastLine) {}

    /**
     * Many ranges have the same value, which is kept once. The values are one text, because half a million strings would
     * double the time of each full collection.
     */
    private static final class Column implements Serializable {
        /** The number of each range's value. */
        final int[] numbers;

        private final String text;
        private final int[] starts;

        Column(List<String> ofEachRange) {
            Map<String, Integer> distinct = new LinkedHashMap<>();
            numbers = ofEachRange.stream()
                    .mapToInt(value -> distinct.computeIfAbsent(value, unused -> distinct.size()))
                    .toArray();
            text = String.join("", distinct.keySet());
            starts = new int[distinct.size() + 1];
            distinct.forEach((value, number) -> starts[number + 1] = starts[number] + value.length());
        }

        String value(int number) {
            return text.substring(starts[number], starts[number + 1]);
        }
    }

    private AddressRows(List<String> columns, AddressIndex index, List<Row> rows) {
        this.columns = List.copyOf(columns);
        this.index = index;
        this.values = IntStream.range(0, columns.size())
                .mapToObj(column -> new Column(
                        rows.stream().map(row -> row.values().get(column)).toList()))
                .toArray(Column[]::new);
    }

    /** Ranges conflict if they overlap and neither holds the other, or if they are equal and their values are not. */
    public static Either<Conflict, AddressRows> of(List<String> columns, List<Row> rows) {
        List<Conflict> conflicts = new ArrayList<>();
        AddressIndex index = new AddressIndex(rows.stream().map(Row::range).toList(), (outer, inner) -> {
            if (conflicts.isEmpty() && conflict(rows.get(outer), rows.get(inner))) {
                long one = rows.get(outer).line();
                long other = rows.get(inner).line();
                conflicts.add(new Conflict(Math.min(one, other), Math.max(one, other)));
            }
        });
        return conflicts.isEmpty()
                ? Either.right(new AddressRows(columns, index, rows))
                : Either.left(conflicts.get(0));
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public Optional<List<String>> row(String key) {
        return IpAddress.parse(key)
                .map(address -> rangeOf(address.high(), address.low()))
                .filter(range -> range != AddressIndex.NO_RANGE)
                .map(range -> IntStream.range(0, values.length)
                        .mapToObj(column -> value(column, numberOf(column, range)))
                        .toList());
    }

    /** The index of the range that holds for an address, or {@link AddressIndex#NO_RANGE}. */
    public int rangeOf(long high, long low) {
        return index.find(high, low);
    }

    /** The number of a range's value among the distinct ones of a column. */
    public int numberOf(int column, int range) {
        return values[column].numbers[range];
    }

    public String value(int column, int number) {
        return values[column].value(number);
    }

    private static boolean conflict(Row outer, Row inner) {
        return outer.range().equals(inner.range())
                ? !outer.values().equals(inner.values())
                : !outer.range().contains(inner.range().last());
    }
}
