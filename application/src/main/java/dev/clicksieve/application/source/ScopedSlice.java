package dev.clicksieve.application.source;

import dev.clicksieve.application.port.Slice;
import java.util.Optional;

/** A slice of one of several sources. */
record ScopedSlice(Slice slice, String input, SourceScope scope) implements Slice.Forwarding {
    @Override
    public Optional<String> mark() {
        return slice.mark().map(scope::qualify);
    }

    @Override
    public String log() {
        return scope.qualify(slice.log());
    }

    @Override
    public String identity() {
        return scope.qualify(slice.identity());
    }
}
