package dev.clicksieve.launcher.print;

import dev.clicksieve.domain.text.SafeText;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntPredicate;

/** Text in aligned columns. No cell can move the cursor or break its line. */
public final class TextTable {
    /** One long value does not widen every row. */
    private static final int WIDEST_PADDING = 60;

    private static final int ALIGNED_TOGETHER = 10_000;

    private final List<List<String>> rows = new ArrayList<>();
    private final IntPredicate isNumeric;

    /** The numeric columns are aligned to the right. */
    public TextTable(IntPredicate isNumeric) {
        this.isNumeric = isNumeric;
    }

    public TextTable add(String... cells) {
        return add(List.of(cells));
    }

    public TextTable add(List<String> cells) {
        rows.add(cells.stream()
                .map(cell -> SafeText.printable(cell).replace("\t", "\\t"))
                .toList());
        return this;
    }

    /** Whether the rows so far should be printed, so that a table of any length takes bounded memory. */
    boolean isFull() {
        return rows.size() >= ALIGNED_TOGETHER;
    }

    /** Prints the rows that were added since the last call. */
    public void print(PrintWriter out) {
        int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
        for (List<String> row : rows) {
            for (int column = 0; column < row.size(); column++) {
                widths[column] = Math.max(widths[column], Math.min(WIDEST_PADDING, width(row.get(column))));
            }
        }
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("  ");
            for (int column = 0; column < row.size(); column++) {
                String padding = " ".repeat(Math.max(0, widths[column] - width(row.get(column))));
                line.add(isNumeric.test(column) ? padding + row.get(column) : row.get(column) + padding);
            }
            out.println(line.toString().stripTrailing());
        }
        rows.clear();
    }

    private static int width(String text) {
        int width = 0;
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            width += isWide(text.codePointAt(at)) ? 2 : 1;
        }
        return width;
    }

    /** East Asian characters and emoji take two cells of a terminal. */
    private static boolean isWide(int c) {
        return (c >= 0x2E80 && c <= 0xD7A3)
                || (c >= 0xF900 && c <= 0xFAFF)
                || (c >= 0xFF01 && c <= 0xFF60)
                || c >= 0x1F300;
    }
}
