package dev.clicksieve.application.evaluation;

import dev.clicksieve.domain.expectation.Evidence;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** What some parts of a batch have come to. Results merge in any order. */
public record BatchResult(Packed tally, SortedMap<Integer, OfPart> parts) implements Serializable {
    /** What is kept for each part separately, so that it can be put into log order. */
    public record OfPart(List<SliceReport> slices, List<String> printed, String receipt, Map<String, Evidence> evidence)
            implements Serializable {}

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

    public List<SliceReport> slices() {
        return parts.values().stream().flatMap(part -> part.slices().stream()).toList();
    }
}
