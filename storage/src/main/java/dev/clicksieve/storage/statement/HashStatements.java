package dev.clicksieve.storage.statement;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.Statement;
import dev.clicksieve.application.query.StatementLine;
import dev.clicksieve.application.query.StatementStore;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.commit.RetentionClock;
import dev.clicksieve.storage.counts.TotalsReader;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Head;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The statements of one count. {@link #draft} is where a close begins. */
public final class HashStatements implements StatementStore {
    private final Job job;
    private final String name;
    private final ZoneId zone;
    private final Store store;
    private final Optional<Store> witness;
    private final Supplier<TotalsReader> readers;
    private final Archive archive;

    /**
     * Makes no connection of its own.
     *
     * @param readers gives a reader of the count under its stored name, which knows what is partial at that moment
     */
    public HashStatements(Job job, String name, ZoneId zone, Optional<Store> witness, Supplier<TotalsReader> readers) {
        TotalsReader reader = readers.get();
        this.job = job;
        this.name = name;
        this.zone = zone;
        this.store = reader.store();
        this.witness = witness;
        this.readers = readers;
        this.archive = new Archive(name, reader.count().name(), store, witness);
    }

    @Override
    public List<Statement> list() {
        return archive.books().stream().map(book -> book.header().statement()).toList();
    }

    @Override
    public Lines linesOf(int number) {
        return new BookReader(archive.books().get(number - 1));
    }

    @Override
    public void visitPending(TimeSpan windows, Predicate<StatementLine> visitor) {
        List<Book> books = archive.books();
        if (books.stream().noneMatch(book -> book.header().range().times().overlaps(windows))) {
            return;
        }
        TotalsReader reader = readers.get();
        Shape shape = shapeOf(reader);
        Corrections corrections = new Corrections(shape, todaysRows(reader), books);
        for (Corrections.Changed changed : corrections.changedIn(windows)) {
            RowMaker rows = new RowMaker(shape, changed.corrects(), Optional.of(changed.window()));
            if (!corrections.read(
                    changed.window(), lines -> lines.forAll(line -> visitor.test(rows.of(line, false))))) {
                return;
            }
        }
    }

    @Override
    public Draft draft(long to, Statement.Basis soFar) {
        if (Head.read(store).filter(head -> head.format() == Head.FORMAT).isEmpty()) {
            throw new Refusal("the store of pipeline " + job.pipeline().name()
                    + " is empty, or still that of an earlier release; run it once, and then close");
        }
        while (true) {
            Set<String> recounts = Reads.scan(store, HashNames.RECOUNTS).keySet();
            DraftFile file = new DraftFile();
            try {
                Book book = new Book(write(to, soFar, file), file::piece);
                // A statement must not have some windows from before a recount and others from after it.
                if (Reads.scan(store, HashNames.RECOUNTS).keySet().equals(recounts)) {
                    return new OpenDraft(book, file);
                }
            } catch (RuntimeException e) {
                file.close();
                throw e;
            }
            file.close();
        }
    }

    @Override
    public List<String> formerNames() {
        return Stream.concat(Stream.of(store), witness.stream())
                .flatMap(either -> Shelf.namesIn(either).stream())
                .filter(other -> job.pipeline().count(other).isEmpty())
                .distinct()
                .sorted()
                .toList();
    }

    private Header write(long to, Statement.Basis soFar, DraftFile file) {
        List<Book> books = archive.books();
        Optional<Header> last = books.stream().map(Book::header).reduce((earlier, later) -> later);
        TimeSpan range = new TimeSpan(last.map(header -> header.range().to()).orElse(Long.MIN_VALUE), to);
        if (range.from() > to) {
            throw new Refusal("another close of count " + name + " has come between; see statement --list");
        }
        TotalsReader reader = readers.get();
        Shape shape = shapeOf(reader);
        TodaysRows today = todaysRows(reader);
        long rows = 0;
        for (Map.Entry<Long, String> window :
                today.stamps.subMap(range.from(), to).entrySet()) {
            long start = window.getKey();
            rows += today.read(
                    start, TotalsReader.EVERY_MEASURE, lines -> file.add(start, 0, window.getValue(), lines));
        }
        Corrections earlier = new Corrections(shape, today, books);
        long corrections = 0;
        List<Corrections.Changed> changedWindows = earlier.changedIn(TimeSpan.ALL);
        TimeSpans partial = today.unsoundIn(range);
        for (Corrections.Changed changed : changedWindows) {
            long lines = earlier.read(
                    changed.window(), all -> file.add(changed.window(), changed.corrects(), changed.stamp(), all));
            corrections += lines;
            partial = lines > 0 ? partial.plus(today.doubtOf(changed.window())) : partial;
        }
        String history = Head.read(store).map(head -> head.output().history()).orElse("");
        return new Header(
                Header.FORMAT,
                Values.randomId(),
                books.size() + 1,
                shape,
                Header.Span.of(range),
                job.clock().instant().truncatedTo(ChronoUnit.SECONDS),
                new Header.Size(rows, corrections, file.finish()),
                partial.spans().stream().map(Header.Span::of).toList(),
                last.map(header -> since(header, shape, history, soFar, earlier.notices(changedWindows)))
                        .orElse(soFar),
                history,
                new Statement.Basis(Map.of(), Map.of(), List.of(), soFar.rejected(), soFar.unsummed()));
    }

    /** A ledger that a recount has made smaller adds nothing. One that was reset is taken whole. */
    private static Statement.Basis since(
            Header last, Shape shape, String history, Statement.Basis soFar, List<String> ofCorrections) {
        Statement.Basis before = last.history().equals(history)
                ? last.soFar()
                : new Statement.Basis(Map.of(), Map.of(), List.of(), Map.of(), 0);
        Map<String, Long> rejected = new TreeMap<>(soFar.rejected());
        rejected.replaceAll((reason, lines) -> lines - before.rejected().getOrDefault(reason, 0L));
        rejected.values().removeIf(lines -> lines <= 0);
        List<String> notices = new ArrayList<>(soFar.notices());
        notices.addAll(ofCorrections);
        if (!last.shape().hasRowsOf(shape)) {
            notices.add("the count's by or window has changed since statement " + last.number()
                    + ", so the windows that were closed before get no corrections");
        }
        long unsummed = Math.max(0, soFar.unsummed() - before.unsummed());
        return new Statement.Basis(soFar.lists(), soFar.tables(), notices, rejected, unsummed);
    }

    private Shape shapeOf(TotalsReader reader) {
        return Shape.of(name, reader.count(), zone, store.entries(HashNames.DEFINITIONS));
    }

    private TodaysRows todaysRows(TotalsReader reader) {
        return new TodaysRows(job.pipeline(), zone, reader, RetentionClock.timeOf(job, store));
    }

    private final class OpenDraft extends BookReader implements Draft {
        private final DraftFile file;

        OpenDraft(Book book, DraftFile file) {
            super(book);
            this.file = file;
        }

        @Override
        public void commit() {
            archive.mend();
            archive.add(book);
        }

        @Override
        public void close() {
            file.close();
        }
    }
}
