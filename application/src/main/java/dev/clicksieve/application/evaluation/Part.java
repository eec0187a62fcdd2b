package dev.clicksieve.application.evaluation;

import dev.clicksieve.application.port.Slice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The slices of a batch that one Spark task reads. Parts are numbered in log order, from 0. */
public record Part(int number, List<Slice> slices) implements Serializable {
    /** Spreads slices, in order, over about this many parts of equal size. The slices of a part are of one source. No slices give one empty part. */
    public static List<Part> share(List<Slice> slices, int wanted) {
        long total = slices.stream().mapToLong(Slice::bytes).sum();
        List<Part> parts = new ArrayList<>();
        long before = 0;
        long share = -1;
        String input = "";
        for (Slice slice : slices) {
            long middle = (before + slice.bytes() / 2) * wanted / (total + 1);
            if (middle != share || !slice.input().equals(input)) {
                input = slice.input();
                parts.add(new Part(parts.size(), new ArrayList<>()));
                share = middle;
            }
            parts.get(parts.size() - 1).slices().add(slice);
            before += slice.bytes();
        }
        return parts.isEmpty() ? List.of(new Part(0, List.of())) : parts;
    }
}
