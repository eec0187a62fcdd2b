package dev.clicksieve.application.query;

import dev.clicksieve.domain.limit.LimitEvent;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Gives each event once. It knows them by their ids, which stay the same if the store loses and repeats them. */
final class NewEvents implements Supplier<List<LimitEvent>> {
    private final LedgerReader reader;

    /** The ids of the latest that were given, oldest first. */
    private final Set<String> given = new LinkedHashSet<>();

    private String cursor = "";

    NewEvents(LedgerReader reader) {
        this.reader = reader;
    }

    @Override
    public List<LimitEvent> get() {
        LedgerReader.Events events = reader.eventsAfter(cursor);
        cursor = events.cursor();
        List<LimitEvent> fresh =
                events.latest().stream().filter(event -> given.add(event.id())).toList();
        for (Iterator<String> oldest = given.iterator(); given.size() > 2 * LedgerReader.MOST_EVENTS; oldest.remove()) {
            oldest.next();
        }
        return fresh;
    }
}
