package dev.clicksieve.application.state;

import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Selection;
import dev.clicksieve.application.query.Summary;
import java.time.Instant;
import java.util.function.Predicate;

/** Reads one count, in bounded memory however many keys it has. */
public interface CountReader {
    /**
     * Visits rows by window, then by the value of {@code per}, then with the highest value of {@code sort} first, until the visitor
     * returns false.
     */
    void visit(Selection selection, Predicate<Row> visitor);

    /** The top rows over the count's latest windows, however long ago those were. */
    Summary summary(int windows, int top, Instant now);
}
