package dev.clicksieve.domain.click;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.LineCutter;
import dev.clicksieve.domain.format.LineSink;
import dev.clicksieve.domain.format.Lines;
import dev.clicksieve.domain.format.ParserAdapters;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.text.Bytes;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.engine.FastParser;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The first stage: reads one slice, and fills the columns with one block of its lines after another. */
public final class Parsing implements Layout.Values {
    private static final Rejection NOT_A_RECORD = new Rejection(Reason.MALFORMED, "");

    private final Clicks clicks;
    private final Layout layout;
    private final List<String> shown;
    private final Column[] columns;
    private final FastParser fastParser;
    private final Layout.Parser parser;
    private final Layout.Parser plainParser;
    private int row;
    private @Nullable Rejection rejection;

    /**
     * What was read of one slice.
     *
     * @param lines how many it had, blank ones included
     * @param rejects the latest, numbered within the slice
     */
    public record Read(long lines, List<Reject> rejects) implements Serializable {}

    /** Only the needed fields are decoded, unless the clicks are watched. */
    public Parsing(Clicks clicks, Layout layout, Set<String> needed) {
        this.clicks = clicks;
        this.layout = layout;
        this.shown = layout.fields().stream().filter(name -> !name.isEmpty()).toList();
        Set<String> wanted = new LinkedHashSet<>(needed);
        if (clicks.isWatched()) {
            wanted.addAll(shown);
        }
        this.columns = wanted.stream().map(clicks::column).toArray(Column[]::new);
        this.fastParser = FastParser.of(layout, List.copyOf(wanted));
        this.parser = layout.parser(List.copyOf(wanted));
        this.plainParser = ParserAdapters.onBytes(layout.lineParser(List.copyOf(wanted)));
    }

    /** Runs the later stages once for each block of the content. */
    public Read read(Place start, Consumer<LineSink> content, BooleanSupplier wanted, Runnable laterStages) {
        clicks.account().startSlice(start.origin(), this::ownFields);
        LineCutter cutter = new LineCutter(layout, start.offset(), clicks.lines, lines -> {
            if (wanted.getAsBoolean()) {
                parse(lines);
                laterStages.run();
            }
        });
        content.accept(cutter);
        return new Read(cutter.finish(), clicks.account().latestRejects());
    }

    @SuppressWarnings("ReferenceEquality") // NOT_A_RECORD is a marker.
    private void parse(Lines lines) {
        for (Column column : columns) {
            System.arraycopy(column.starts, 0, column.ends, 0, lines.size());
        }
        int records = 0;
        int size = 0;
        for (row = 0; row < lines.size(); row++) {
            rejection = lines.rejection(row);
            if (rejection == null && lines.isDecomposed(row)) {
                plainParser.parse(lines.text(), lines.start(row), lines.end(row), this);
            } else if (rejection == null && !fastParser.parse(lines.text(), lines.start(row), lines.end(row), this)) {
                parser.parse(lines.text(), lines.start(row), lines.end(row), this);
            }
            if (rejection == null) {
                clicks.rows[size++] = row;

            } else if (rejection != NOT_A_RECORD) {
                clicks.account().reject(row, rejection);
                records++;
            }
        }
        for (Column column : columns) {
            column.lieIn(lines.text());
        }
        clicks.size = size;
        clicks.timeByArrival();
        clicks.account().read(records + size);
    }

    private Map<String, String> ownFields(int ofRow) {
        if (shown.isEmpty()) {
            return new LinkedHashMap<>(layout.ownFields(clicks.lines.string(ofRow)));
        }
        Map<String, String> fields = new LinkedHashMap<>();
        shown.forEach(field -> fields.put(field, clicks.column(field).string(ofRow)));
        return fields;
    }

    @Override
    public void set(int column, int from, int to) {
        byte[] text = clicks.lines.text();
        int start = Bytes.trimStart(text, from, to);
        columns[column].set(row, start, Bytes.trimEnd(text, start, to));
    }

    @Override
    public void copy(int column, byte[] value, int from, int to) {
        if (Bytes.isAscii(value, from, to)) {
            append(column, value, from, to);
        } else {
            copyComposed(column, value, from, to);
        }
    }

    /** Decoding an escape such as JSON's can put a separate accent into a line that had none. */
    private void copyComposed(int column, byte[] value, int from, int to) {
        byte[] composed = FieldValues.normalize(Bytes.string(value, from, to)).getBytes(UTF_8);
        append(column, composed, 0, composed.length);
    }

    private void append(int column, byte[] value, int from, int to) {
        int start = clicks.lines.append(value, from, to);
        set(column, start, start + to - from);
    }

    @Override
    public void ignore() {
        rejection = NOT_A_RECORD;
    }

    @Override
    public void reject(Reason reason, String detail) {
        rejection = new Rejection(reason, detail);
    }
}
