package dev.clicksieve.engine.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.reading.LineDecoder;
import dev.clicksieve.engine.bytes.Utf8;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.vector.TextVector;
import java.lang.annotation.Target;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

/** Lines of one log that have been through the same joins. */
public record ReleasedFeed(List<HeldLine> lines) implements Feed {
    private static final int PAGE_BYTES = 256 * 1024;

    @Override
    public long readInto(Target target) {
        HeldLine.Log log = lines.get(0).log();
        Page page = target.page();
        page.origin = log.origin();
        page.log = log.identity();
        Runnable parser = log.layout() == null ? storedFields(target) : parserOf(log.layout(), target);
        for (Iterator<HeldLine> next = lines.iterator(); next.hasNext() && target.hasRoom(); ) {
            page.used = 0;
            List<HeldLine> ofPage = new ArrayList<>();
            while (next.hasNext() && page.size() < Page.CAPACITY && page.used < PAGE_BYTES) {
                ofPage.add(next.next());
                add(ofPage.get(ofPage.size() - 1), page);
            }
            page.released = ofPage;
            parser.run();
            target.takePage();
            page.clear(0);
        }
        return 0;
    }

    @Override
    public Optional<HeldLine.Log> log() {
        return Optional.of(lines.get(0).log());
    }

    @Override
    public boolean isReleased() {
        return true;
    }

    /** A line that has no time of its own keeps the one that it got. */
    private static void add(HeldLine line, Page page) {
        int start = page.append(line.text(), 0, line.text().length);
        page.arrival = line.millis();
        if (Utf8.isComposed(page.text, start, page.used)) {
            page.add(start, page.used, line.offset(), 0);
        } else {
            page.addDecoded(
                    new LineDecoder.Decoded(new String(line.text(), UTF_8), Optional.empty()), line.offset(), 0);
        }
        page.text[page.used++] = '\n';
    }

    private static Runnable parserOf(Layout layout, Target target) {
        PageParser parser = new PageParser(target, layout);
        target.page().namedFields = layout.namedFields();
        target.page().ownFields = parser::ownFields;
        return () -> parser.parse(row -> true);
    }

    private static Runnable storedFields(Target target) {
        Page page = target.page();
        IntFunction<HeldLine.Parsed> parsed =
                row -> requireNonNull(page.released.get(row).parsed());
        page.namedFields = List.of();
        page.ownFields = row -> new LinkedHashMap<>(parsed.apply(row).values());
        return () -> target.fields().forEach(field -> {
            TextVector values = target.vectorOf(field);
            page.everyRow().forEach(row -> values.put(row, parsed.apply(row).get(field)));
        });
    }
}
