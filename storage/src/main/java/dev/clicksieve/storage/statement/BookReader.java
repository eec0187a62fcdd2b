package dev.clicksieve.storage.statement;

import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Statement;
import dev.clicksieve.application.query.StatementLine;
import dev.clicksieve.application.query.StatementStore;
import dev.clicksieve.storage.disk.DiskSort;
import dev.clicksieve.storage.hashes.Values;
import io.vavr.collection.Iterator;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads the lines of one statement. */
class BookReader implements StatementStore.Lines {
    final Book book;
    private final Statement statement;

    /** A line on its way to a total. Its numbers are text, so that their scale outlasts a sort on disk. */
    record Part(int corrects, String key, String line, boolean partial) {
        Part plus(Part other) {
            StringBuilder sum = new StringBuilder();
            Line.read(line).plus(Line.read(other.line)).writeTo(sum);
            return new Part(corrects, key, sum.toString(), partial || other.partial);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Pieces are never compared.
    private record Piece(Section section, byte[] packed) {}

    BookReader(Book book) {
        this.book = book;
        this.statement = book.header().statement();
    }

    @Override
    public Statement statement() {
        return statement;
    }

    @Override
    public <T> void visit(Selection selection, Function<StatementLine, T> format, Consumer<T> visitor) {
        selection.errorFor(statement.count()).ifPresent(error -> {
            throw new IllegalArgumentException(error);
        });
        Predicate<List<String>> filter = selection.filterFor(statement.count());
        Predicate<Line> isWanted =
                line -> selection.takesEveryKey() || filter.test(Values.key(statement.count(), line.key()));
        if (selection.isTotal()) {
            visitTotals(isWanted, line -> visitor.accept(format.apply(line)));
            return;
        }
        Iterator<Piece> pieces = Iterator.ofAll(book.sections())
                .flatMap(section -> Iterator.range(section.firstPiece(), section.endPiece())
                        .map(number -> new Piece(section, book.pieces().apply(number))));
        Parallel.flatMap(pieces, piece -> linesOf(piece, isWanted).map(format).toList())
                .forEach(visitor);
    }

    private Stream<StatementLine> linesOf(Piece piece, Predicate<Line> isWanted) {
        RowMaker rows =
                new RowMaker(book.header().shape(), piece.section.corrects(), Optional.of(piece.section.window()));
        boolean isPartial = isPartial(piece.section);
        return Pieces.linesOf(piece.packed).filter(isWanted).map(line -> rows.of(line, isPartial));
    }

    private void visitTotals(Predicate<Line> isWanted, Consumer<StatementLine> visitor) {
        Comparator<Part> inOrder = Comparator.comparingInt(Part::corrects).thenComparing(Part::key);
        try (DiskSort<Part> parts =
                new DiskSort<>(Part.class, inOrder, part -> part.key.length() + part.line.length())) {
            for (Section section : book.sections()) {
                for (Line line : book.linesOf(section).filter(isWanted)) {
                    StringBuilder text = new StringBuilder();
                    line.writeTo(text);
                    parts.merge(
                            section.corrects() + " " + line.key(),
                            new Part(section.corrects(), line.key(), text.toString(), isPartial(section)),
                            Part::plus);
                }
            }
            Iterator.ofAll(parts.sorted())
                    .slideBy(part -> List.of(part.corrects, part.key))
                    .map(ofKey -> ofKey.reduce(Part::plus))
                    .forEach(total ->
                            visitor.accept(new RowMaker(book.header().shape(), total.corrects, Optional.empty())
                                    .of(Line.read(total.line), total.partial)));
        }
    }

    private boolean isPartial(Section section) {
        return statement.partial().stream().anyMatch(windows -> windows.contains(section.window()));
    }
}
