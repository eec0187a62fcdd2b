package dev.clicksieve.domain.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.web.AddressIndex;
import dev.clicksieve.domain.web.IpAddress;
import dev.clicksieve.domain.web.IpRange;
import io.vavr.control.Either;
import java.io.ByteArrayOutputStream;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
    public static final class Column implements Serializable {
        /** The distinct values in turn, as UTF-8. Nobody may change it. */
        public final byte[] text;

        private final int[] numbers;
        private final int[] starts;

        private Column(List<String> ofEachRange) {
            Map<String, Integer> distinct = new LinkedHashMap<>();
            numbers = ofEachRange.stream()
                    .mapToInt(value -> distinct.computeIfAbsent(value, unused -> distinct.size()))
                    .toArray();
            starts = new int[distinct.size() + 1];
            ByteArrayOutputStream all = new ByteArrayOutputStream();
            distinct.forEach((value, number) -> {
                all.writeBytes(value.getBytes(UTF_8));
                starts[number + 1] = all.size();
            });
            text = all.toByteArray();
        }

        /** The number of a range's value among the distinct ones. */
        public int numberOf(int range) {
            return numbers[range];
        }

        /** Where a value starts in the text, and the one before it ends. */
        public int start(int number) {
            return starts[number];
        }

        public String value(int number) {
            return new String(text, starts[number], starts[number + 1] - starts[number], UTF_8);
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
                .map(range -> Stream.of(values)
                        .map(column -> column.value(column.numberOf(range)))
                        .toList());
    }

    /** The index of the range that holds for an address, or {@link AddressIndex#NO_RANGE}. */
    public int rangeOf(long high, long low) {
        return index.find(high, low);
    }

    public Column column(int index) {
        return values[index];
    }

    private static boolean conflict(Row outer, Row inner) {
        return outer.range().equals(inner.range())
                ? !outer.values().equals(inner.values())
                : !outer.range().contains(inner.range().last());
    }
}
