package dev.clicksieve.adapters.file.slice;

import dev.clicksieve.application.port.Slice;
import java.util.List;

/** A slice of a log file. The name of a file's mark is random, and so cannot serve as its identity. */
public record IdentifiedSlice(Slice slice, String identity) implements Slice.Forwarding {
    public static void identifyAll(List<Slice> slices, String identity) {
        slices.replaceAll(slice -> new IdentifiedSlice(slice, identity));
    }
}
