package dev.clicksieve.application.query;

import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;

/** Reads one count, in bounded memory however many keys it has. */
public interface CountReader {
    /**
     * Visits rows by window, then by the value of {@code per}, then with the highest value of {@code sort} first, until
     * the visitor returns false.
     */
    void visit(Selection selection, Predicate<Row> visitor);

    /** Sums the chosen rows up, as {@link Results#summary(String, Selection, int, int)} says. */
    Summary summary(Selection selection, int series, int skipped, Instant now);

    /** The rows whose {@code sort} differs most from that in as many windows right before. The range has both ends. */
    List<RowChange> changes(Selection selection);
}
