package dev.clicksieve.engine.read;

import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.ParserAdapters;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.engine.bytes.Bytes;
import dev.clicksieve.engine.bytes.Utf8;
import dev.clicksieve.engine.page.Fates;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.vector.TextVector;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Cuts the wanted fields out of a page's lines: by the layout's kernel if that can, and otherwise by its own parser. */
final class PageParser implements Layout.Values {
    private final Page page;
    private final Layout layout;
    private final List<String> wanted;
    private final TextVector[] columns;
    private final FastParser fastParser;
    private final Layout.Parser parser;
    private final Layout.Parser plainParser;
    private int row;

    PageParser(Feed.Target target, Layout layout) {
        this.page = target.page();
        this.layout = layout;
        this.wanted = Stream.concat(
                        target.fields().stream().filter(layout::mayHave),
                        layout.namedFields().stream().filter(unused -> target.showsLines()))
                .distinct()
                .toList();
        // The columns that the layout lacks come last. No parser fills them, so they are empty.
        this.columns = Stream.concat(wanted.stream(), target.fields().stream())
                .distinct()
                .map(target::vectorOf)
                .toArray(TextVector[]::new);
        this.fastParser = FastParser.of(layout, wanted);
        this.parser = layout.parser(wanted);
        this.plainParser = ParserAdapters.onBytes(layout.lineParser(wanted));
    }

    /** Drops the page's rows from the first one on that is rejected and is no whole record. */
    void parse(IntPredicate isWhole) {
        for (TextVector column : columns) {
            // This makes every value empty, which it stays unless the parser sets it.
            Arrays.fill(column.starts, 0, page.size(), 0);
            Arrays.fill(column.ends, 0, page.size(), 0);
        }
        for (row = 0; row < page.size(); row++) {
            if (page.fates[row] == Fates.PASSED) {
                parseRow();
            }
            if (Fates.isRejected(page.fates[row]) && !isWhole.test(row)) {
                page.keepFirst(row);
            }
        }
    }

    @Override
    public void set(int column, int from, int to) {
        int start = Bytes.trimStart(page.text, from, to);
        columns[column].set(row, start, Bytes.trimEnd(page.text, start, to));
    }

    @Override
    public void copy(int column, byte[] value, int from, int to) {
        if (Utf8.isComposed(value, from, to)) {
            set(column, page.append(value, from, to), page.used);
        } else {
            columns[column].put(row, FieldValues.normalize(Bytes.string(value, from, to)));
        }
    }

    @Override
    public void ignore() {
        page.fates[row] = Fates.NO_RECORD;
    }

    @Override
    public void reject(Reason reason, String detail) {
        page.reject(row, new Rejection(reason, detail), layout);
    }

    Map<String, String> ownFields(int ofRow) {
        Map<String, String> fields = new LinkedHashMap<>(layout.ownFields(page.line(ofRow)));
        for (int column = 0; column < wanted.size(); column++) {
            String value = columns[column].string(ofRow);
            if (!value.isEmpty()) {
                fields.putIfAbsent(wanted.get(column), value);
            }
        }
        return fields;
    }

    /** A value that lies in the line is used as it is, so a line with separate accents needs the plain parser. */
    private void parseRow() {
        if (page.isDecomposed(row)) {
            plainParser.parse(page.text, page.start(row), page.end(row), this);
        } else if (!fastParser.parse(page.text, page.start(row), page.end(row), this)) {
            parser.parse(page.text, page.start(row), page.end(row), this);
        }
    }
}
