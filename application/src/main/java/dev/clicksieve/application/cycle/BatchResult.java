package dev.clicksieve.application.cycle;

import dev.clicksieve.domain.click.Parsing;
import dev.clicksieve.domain.sieve.Sieve;
import dev.clicksieve.domain.sieve.Tally;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** What some parts of a batch came to. Outcomes merge in any order. */
public record BatchResult(Tally tally, SortedMap<Integer, OfPart> parts) implements Serializable {
    /** The most cells in one commit. */
    public static final long MAX_CELLS = 250_000;

    /** What must be kept apart by part, to be put in log order. */
    public record OfPart(List<Parsing.Read> reads, List<String> printed, String receipt) implements Serializable {}

    static BatchResult of(Part part, Sieve.Sieved sieved, List<String> printed, String receipt) {
        return new BatchResult(
                sieved.tally(), new TreeMap<>(Map.of(part.number(), new OfPart(sieved.reads(), printed, receipt))));
    }

    /** Uses both up. Once the cells are too many to commit, no more are taken in, which bounds the driver's memory. */
    public BatchResult merge(BatchResult other, long maxCells) {
        parts.putAll(other.parts);
        if (tally.isIncomplete() || other.tally.isIncomplete()) {
            return new BatchResult(tally.isIncomplete() ? tally : other.tally, parts);
        }
        Tally merged = tally.merge(other.tally);
        long cells =
                merged.weights().values().stream().mapToLong(Long::longValue).sum();
        return new BatchResult(new Tally(merged.ledger(), merged.counts(), cells > maxCells), parts);
    }

    public List<String> receipts() {
        return parts.values().stream().map(OfPart::receipt).toList();
    }

    public List<String> printed() {
        return parts.values().stream().flatMap(part -> part.printed().stream()).toList();
    }

    /** One for each slice, in log order. */
    public List<Parsing.Read> reads() {
        return parts.values().stream().flatMap(part -> part.reads().stream()).toList();
    }
}
