package dev.clicksieve.application.text;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.text.SafeText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rows of one count as text, for a table or for CSV. */
public record RowText(Count count, boolean isTotal) {
    /** Without it, Excel takes a CSV file to be in the machine's own encoding. */
    public static final String BYTE_ORDER_MARK = "\uFEFF";

    private static final Pattern FORMULA = Pattern.compile("\\s*[=+@\\t-]");
    private static final Pattern NEGATIVE = Pattern.compile("-(\\d+(\\.\\d+)?)?");
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\",;\\t]");

    /** How many values of each row are its window and its key. */
    public int keyColumns() {
        return count.by().size() + (hasWindows() ? 1 : 0);
    }

    public List<String> header(String sum, String distinct) {
        List<String> measures =
                count.namedMeasures().stream().map(Measure::name).toList();
        List<String> header = new ArrayList<>(hasWindows() ? List.of("window") : List.of());
        header.addAll(count.by());
        header.add(headingOfLines());
        header.addAll(count.hasSum() ? List.of(sum) : List.of());
        header.addAll(count.hasDistinct() ? List.of(distinct) : List.of());
        header.addAll(measures);
        return header;
    }

    /** The heading of the count's own number. Beside measures it is not clicks, as it may hold other lines too. */
    public String headingOfLines() {
        if (count.namedMeasures().isEmpty()) {
            return Count.CLICKS;
        }
        return count.namedMeasures().stream().anyMatch(measure -> measure.name().equals(Row.LINES))
                ? "all " + Row.LINES
                : Row.LINES;
    }

    public String csvHeader() {
        return header("sum", "distinct").stream().map(RowText::csvText).collect(Collectors.joining(","));
    }

    public static String csvLine(Row row) {
        return Stream.of(keyValues(row, RowText::csvText), numberValues(row, RowText::exactly, ""))
                .flatMap(List::stream)
                .collect(Collectors.joining(","));
    }

    public static List<String> keyValues(Row row, UnaryOperator<String> text) {
        List<String> values = new ArrayList<>();
        row.windowText().ifPresent(values::add);
        row.key().values().stream().map(text).forEach(values::add);
        return values;
    }

    public static List<String> numberValues(Row row, Function<Number, String> number, String overZero) {
        List<String> values = new ArrayList<>();
        values.add(number.apply(row.clicks()));
        row.sum().map(number).ifPresent(values::add);
        row.distinct().map(number).ifPresent(values::add);
        row.measures().values().forEach(value -> values.add(value.map(number).orElse(overZero)));
        return values;
    }

    public static String exactly(Number value) {
        if (value instanceof Double ratio) {
            return BigDecimal.valueOf(ratio).stripTrailingZeros().toPlainString();
        }
        return value instanceof BigDecimal amount ? amount.toPlainString() : value.toString();
    }

    private boolean hasWindows() {
        return count.isWindowed() && !isTotal;
    }

    /** A leading apostrophe keeps a spreadsheet from running a value as a formula. */
    public static String csvText(String value) {
        String shown = SafeText.printable(value);
        String safe =
                FORMULA.matcher(shown).lookingAt() && !NEGATIVE.matcher(shown).matches() ? "'" + shown : shown;
        return NEEDS_QUOTES.matcher(safe).find() ? '"' + safe.replace("\"", "\"\"") + '"' : safe;
    }
}
