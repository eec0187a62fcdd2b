package dev.clicksieve.application.cycle;

import dev.clicksieve.application.books.HashNames;
import dev.clicksieve.application.books.Values;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.click.Parsing;
import dev.clicksieve.domain.ledger.Reject;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns line numbers within slices into line numbers within files. A task cannot know them, as it does not know how many
 * lines the slices before its own have.
 *
 * @param lines how many have been read under each mark, this batch included
 */
record LineNumbers(Map<String, Long> lines, List<Reject> rejects) {
    static LineNumbers of(List<Slice> slices, List<Parsing.Read> reads, Store store) {
        List<String> marks = slices.stream()
                .flatMap(slice -> slice.mark().stream())
                .distinct()
                .toList();
        List<byte[]> stored = store.get(List.of(new Store.Fields(
                        HashNames.LINE_NUMBERS, marks.stream().map(Values::of).toList())))
                .get(0);
        Map<String, Long> lines = new HashMap<>();
        for (int i = 0; i < marks.size(); i++) {
            lines.put(marks.get(i), Values.number(stored.get(i)));
        }
        List<Reject> rejects = new ArrayList<>();
        // Batches that somebody else has cut have no slices on the driver, and their lines no numbers.
        reads.subList(slices.size(), reads.size())
                .forEach(read -> read.rejects().forEach(reject -> rejects.add(reject.numbered(0))));
        for (int i = 0; i < slices.size(); i++) {
            Slice slice = slices.get(i);
            Parsing.Read read = reads.get(i);
            long before = slice.offset() == 0 ? 0 : slice.mark().map(lines::get).orElse(0L);
            read.rejects()
                    .forEach(reject ->
                            rejects.add(reject.numbered(slice.mark().isPresent() ? before + reject.number() : 0)));
            slice.mark().ifPresent(mark -> lines.put(mark, before + read.lines()));
        }
        return new LineNumbers(lines, rejects);
    }
}
