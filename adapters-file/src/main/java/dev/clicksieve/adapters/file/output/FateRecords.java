package dev.clicksieve.adapters.file.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.domain.click.ClickBytes;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.text.Case;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Says what the record of a counted, a blocked and a rejected line holds. */
final class FateRecords {
    private static final List<String> OF_EVERY_CLICK = List.of(RecordWriter.TIME, RecordWriter.ID, RecordWriter.OTHER);
    private static final List<String> OF_A_BLOCKED_CLICK = Stream.concat(
                    OF_EVERY_CLICK.stream(), Stream.of("rule", "entry", "origin", "offset", "text"))
            .toList();

    /** Whether a field's name is one that the record has anyway. */
    private final NameCache<Boolean> isTakenInCounted =
            new NameCache<>(name -> Case.indexOf(OF_EVERY_CLICK, name) >= 0);

    private final NameCache<Boolean> isTakenInBlocked =
            new NameCache<>(name -> Case.indexOf(OF_A_BLOCKED_CLICK, name) >= 0);

    private LineIds ids = new LineIds("");

    /** Whether a counted or a blocked line has a column of this name that holds no field. */
    static boolean isOwnColumn(String name) {
        return OF_A_BLOCKED_CLICK.contains(name);
    }

    void startLog(String identity) {
        ids = new LineIds(identity);
    }

    void write(Fate fate, RecordWriter writer) throws IOException {
        if (fate instanceof Fate.Rejected rejected) {
            byte[] line = rejected.line().getBytes(UTF_8);
            ids.write(fate.place().offset(), line, 0, line.length, writer);
            writer.text("reason", rejected.reason().label());
            writer.text("detail", rejected.detail());
            writeLine(fate.place(), line, 0, line.length, writer);
        } else {
            writeClick((Fate.OfClick) fate, writer);
        }
        writer.endRecord();
    }

    private void writeClick(Fate.OfClick fate, RecordWriter writer) throws IOException {
        ClickBytes click = ClickBytes.of(fate.click());
        int line = click.names.length;
        writer.time(click.millis);
        ids.write(fate.place().offset(), click.text, click.start(line), click.end(line), writer);
        if (fate instanceof Fate.Blocked blocked) {
            writer.text("rule", blocked.rule());
            writer.text("entry", blocked.entry());
            writeLine(fate.place(), click.text, click.start(line), click.end(line), writer);
        }
        NameCache<Boolean> isTaken = fate instanceof Fate.Blocked ? isTakenInBlocked : isTakenInCounted;
        for (int field = 0; field < click.names.length; field++) {
            if (isTaken.next(click.names[field])) {
                writer.other(click.names[field], fate.click().get(click.names[field]));
            } else {
                writer.text(click.names[field], click.text, click.start(field), click.end(field));
            }
        }
        isTaken.endRecord();
    }

    private static void writeLine(Place place, byte[] text, int from, int to, RecordWriter writer) throws IOException {
        writer.text("origin", place.origin());
        writer.number("offset", place.offset());
        writer.text("text", text, from, to);
    }
}
