package dev.clicksieve.storage.statement;

import dev.clicksieve.domain.text.Json;
import io.vavr.collection.Iterator;
import java.util.List;
import java.util.function.IntFunction;

/**
 * A whole statement, wherever it lies.
 *
 * @param pieces gives each by its number
 */
record Book(Header header, IntFunction<byte[]> pieces) {
    /** The rows' sections come first, and then the corrections', each in the order of the windows. */
    List<Section> sections() {
        return Json.readList(Pieces.unpack(pieces.apply(header.size().pieces() - 1)), Section.class);
    }

    List<Column> columnsOf(Section section) {
        return section.corrects() == 0
                ? header.shape().stored()
                : header.shape().corrected();
    }

    Iterator<Line> linesOf(Section section) {
        return Iterator.range(section.firstPiece(), section.endPiece())
                .flatMap(piece -> Pieces.linesOf(pieces.apply(piece)).toList());
    }
}
