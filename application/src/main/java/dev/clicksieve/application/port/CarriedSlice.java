package dev.clicksieve.application.port;

import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.LineSink;
import java.util.Optional;

/** A slice that holds its own bytes, for lines that executors could not fetch. */
public final class CarriedSlice implements Slice {
    private final String origin;
    private final String mark;
    private final long offset;
    private final Layout layout;
    private final byte[] content;

    public CarriedSlice(String origin, String mark, long offset, Layout layout, byte[] content) {
        this.origin = origin;
        this.mark = mark;
        this.offset = offset;
        this.layout = layout;
        this.content = content;
    }

    @Override
    public String origin() {
        return origin;
    }

    @Override
    public Optional<String> mark() {
        return Optional.of(mark);
    }

    @Override
    public long offset() {
        return offset;
    }

    @Override
    public long bytes() {
        return content.length;
    }

    @Override
    public Layout layout() {
        return layout;
    }

    @Override
    public void copyTo(LineSink sink) {
        sink.write(content, 0, content.length);
    }
}
