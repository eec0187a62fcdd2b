package dev.clicksieve.storage.statement;

import com.google.common.collect.Iterators;
import dev.clicksieve.domain.time.TimeSpan;
import io.vavr.collection.Iterator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.stream.Stream;

/** Finds how the closed windows differ from all that has been billed of them. It reads only those that have changed. */
final class Corrections {
    private final Shape shape;
    private final TodaysRows today;
    private final List<Book> books;

    /** By the window, oldest statement first. */
    private final NavigableMap<Long, List<Billed>> billed = new TreeMap<>();

    private record Billed(Book book, Section section) {}

    /** A closed window that has had a commit since it was last billed. */
    record Changed(long window, int corrects, String stamp) {}

    /** The rows of a statement from before the count's key or windows were changed stay as they were billed. */
    Corrections(Shape shape, TodaysRows today, List<Book> all) {
        this.shape = shape;
        this.today = today;
        this.books = all.stream()
                .filter(book -> book.header().shape().hasRowsOf(shape))
                .toList();
        books.forEach(book -> book.sections()
                .forEach(section -> billed.computeIfAbsent(section.window(), unused -> new ArrayList<>())
                        .add(new Billed(book, section))));
    }

    List<Changed> changedIn(TimeSpan span) {
        NavigableSet<Long> windows = new TreeSet<>(billed.keySet());
        windows.addAll(today.stamps.keySet());
        LongPredicate staysAsBilled = today.stayAsBilled();
        return books.stream()
                .map(Book::header)
                .flatMap(header -> windows
                        .subSet(header.range().from(), header.range().to())
                        .stream()
                        .map(window -> new Changed(window, header.number(), today.stamps.getOrDefault(window, ""))))
                .filter(window -> span.contains(window.window)
                        && !window.stamp.equals(billedStampOf(window.window))
                        && !staysAsBilled.test(window.window))
                .toList();
    }

    /** Says in words what a reader of the corrections would not expect. */
    List<String> notices(List<Changed> changed) {
        Stream<String> ofNewColumns = shape.corrected().stream()
                .filter(column -> changed.stream()
                        .flatMap(
                                window -> billed.getOrDefault(window.window, List.of()).stream()
                                        .reduce((earlier, later) -> later)
                                        .stream())
                        .anyMatch(last -> column.placeAmong(last.book.columnsOf(last.section), shape.columns()) < 0))
                .map(column -> "measure " + (column.name().isEmpty() ? "sum" : column.name())
                        + " was not billed before, so its corrections are all that it has in those windows");
        Stream<String> ofPartialWindows = books.stream()
                .flatMap(book -> today.partialIn(book.header().range().times()).stream()
                        .map(options ->
                                "some windows of statement " + book.header().number() + " are partial (" + options
                                        + "), so they get no corrections until they are recounted"));
        return Stream.concat(ofNewColumns, ofPartialWindows).toList();
    }

    /** Gives some work the difference of each row that has one, in the order of the keys. */
    <T> T read(long window, Function<Iterator<Line>, T> work) {
        List<Column> stored = shape.stored();
        return today.read(window, measure -> stored.get(measure).measure().addsUp(), rows -> {
            Stream<Iterator<Line>> credits = billed.getOrDefault(window, List.of()).stream()
                    .map(earlier -> asCorrections(
                                    earlier.book.linesOf(earlier.section), earlier.book.columnsOf(earlier.section))
                            .map(Line::negated));
            List<Iterator<Line>> all = Stream.concat(Stream.of(asCorrections(rows, stored)), credits)
                    .toList();
            return work.apply(Iterator.ofAll(Iterators.mergeSorted(all, Comparator.comparing(Line::key)))
                    .slideBy(Line::key)
                    .map(ofKey -> ofKey.reduce(Line::plus))
                    .filter(Line::hasAnyNumber));
        });
    }

    private Iterator<Line> asCorrections(Iterator<Line> lines, List<Column> columns) {
        int[] places = shape.corrected().stream()
                .mapToInt(column -> column.placeAmong(columns, shape.columns()))
                .toArray();
        return lines.map(line -> line.picking(places));
    }

    private String billedStampOf(long window) {
        List<Billed> all = billed.get(window);
        return all == null ? "" : all.get(all.size() - 1).section.stamp();
    }
}
