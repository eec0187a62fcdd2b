package dev.clicksieve.adapters.spark.lines;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapMaker;
import dev.clicksieve.application.port.Slice;
import java.util.Map;
import java.util.UUID;

/**
 * Stands for a slice that carries its bytes, in a task that runs in the driver's own process. Spark would serialize those
 * bytes even then, once for each job of the batch.
 */
public record LocalSlice(UUID id) implements Slice.Forwarding {
    private static final Map<UUID, Slice> IN_USE = new MapMaker().weakValues().makeMap();

    /** The caller holds on to the slice until its tasks have ended. */
    public static Slice of(Slice slice) {
        if (!slice.isCarried()) {
            return slice;
        }
        UUID id = UUID.randomUUID();
        IN_USE.put(id, slice);
        return new LocalSlice(id);
    }

    @Override
    public Slice slice() {
        return requireNonNull(IN_USE.get(id), "the batch has ended");
    }
}
