package dev.clicksieve.adapters.spark.lines;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.MapMaker;
import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.engine.part.PartLines;
import dev.clicksieve.engine.read.Feed;
import java.lang.annotation.Target;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** Stands for released lines in a task that runs in the driver's own process, as a {@link LocalSlice} does for a slice. */
public record LocalFeed(UUID id) implements Feed {
    private static final Map<UUID, Feed> IN_USE = new MapMaker().weakValues().makeMap();

    /** The caller holds on to the lines until their tasks have ended. */
    public static PartLines of(PartLines released) {
        return new PartLines(
                released.feeds().stream().map(LocalFeed::standingFor).toList());
    }

    @Override
    public long readInto(Target target) {
        return feed().readInto(target);
    }

    @Override
    public Optional<HeldLine.Log> log() {
        return feed().log();
    }

    @Override
    public boolean isReleased() {
        return true;
    }

    private static Feed standingFor(Feed feed) {
        UUID id = UUID.randomUUID();
        IN_USE.put(id, feed);
        return new LocalFeed(id);
    }

    private Feed feed() {
        return requireNonNull(IN_USE.get(id), "the batch has ended");
    }
}
