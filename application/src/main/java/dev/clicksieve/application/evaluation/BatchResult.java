package dev.clicksieve.application.evaluation;

import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.sieve.Tally;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What some parts of a batch have come to. Results merge in any order. */
public record BatchResult(Packed tally, SortedMap<Integer, OfPart> parts) implements Serializable {
    /**
     * What is kept for each part separately, so that it can be put into log order.
     *
     * @param rejects those of lines that a join has released, which are in no slice
     */
    public record OfPart(
            List<SliceReport> slices,
            List<Reject> rejects,
            List<String> printed,
            String receipt,
            Map<String, Evidence> evidence)
            implements Serializable {}

    /** The same for a part of lines that were read earlier. Their numbers in their files are no longer known. */
    public static BatchResult ofReleased(int number, Packed tally, OfPart part) {
        Tally lines =
                new Tally(tally.lines().ledger().afterWaiting(), tally.lines().breakdown(), Map.of());
        List<Reject> rejects = part.slices.stream()
                .flatMap(report -> report.rejects().stream())
                .toList();
        return of(
                number,
                new Packed(lines, tally.cells(), tally.isComplete()),
                new OfPart(List.of(), rejects, part.printed, part.receipt, part.evidence));
    }

    public static BatchResult of(int number, Packed tally, OfPart part) {
        return new BatchResult(tally, new TreeMap<>(Map.of(number, part)));
    }

    public BatchResult merge(BatchResult other, long maxCells) {
        SortedMap<Integer, OfPart> both = new TreeMap<>(parts);
        both.putAll(other.parts);
        return new BatchResult(tally.plus(other.tally, maxCells), both);
    }

    public List<String> receipts() {
        return parts.values().stream().map(OfPart::receipt).toList();
    }

    /** By the expectation's id. */
    public Map<String, Evidence> evidence() {
        return parts.values().stream()
                .flatMap(part -> part.evidence().entrySet().stream())
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Evidence::plus));
    }

    public List<String> printed() {
        return parts.values().stream().flatMap(part -> part.printed().stream()).toList();
    }

    public List<Reject> releasedRejects() {
        return parts.values().stream().flatMap(part -> part.rejects().stream()).toList();
    }

    public List<SliceReport> slices() {
        return parts.values().stream().flatMap(part -> part.slices().stream()).toList();
    }
}
