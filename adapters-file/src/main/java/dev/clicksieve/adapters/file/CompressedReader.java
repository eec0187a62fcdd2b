package dev.clicksieve.adapters.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.format.Layout;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a compressed file into slices that carry their bytes. An executor would have to inflate everything before its
 * slice, so the driver inflates the file once, and keeps its place from batch to batch.
 */
final class CompressedReader implements Closeable {
    private final FileContext context;
    private final Logs logs;
    private @Nullable Content content;
    private Volume.@Nullable Entry opened;
    private InputStream in = InputStream.nullInputStream();
    private long position;
    private @Nullable Layout layout;

    CompressedReader(FileContext context, Logs logs) {
        this.context = context;
        this.logs = logs;
    }

    /** Adds slices, and moves the log's mark past each. Those that were added stay good if a later one fails. */
    void cut(Log log, long bytes, List<Slice> slices) throws IOException {
        Volume.Entry file = log.mark.file();
        if (!file.equals(opened) || position != log.mark.offset()) {
            open(log);
        }
        log.layouts.reached(position, requireNonNull(layout));
        for (long end = Math.min(position + bytes, log.until); position < end; ) {
            long offset = position;
            CarriedLines lines = new CarriedLines(
                    in, (int) Math.min(CarriedLines.SLICE_BYTES, end - position), log.until - position);
            if (lines.read() == 0) {
                logs.change(log, () -> {
                    log.mark = log.mark.finishedAt(file.size());
                    log.hasMore = false;
                });
                close();
                return;
            }
            advance(log, lines);
            layout = LayoutTracker.split(
                    new CarriedSlice(
                            context.names().shown(file.path()), log.id, offset, requireNonNull(layout), lines.bytes()),
                    slices::add);
        }
    }

    @Override
    public void close() throws IOException {
        opened = null;
        try (Content open = content) {
            content = null;
        }
    }

    private void advance(Log log, CarriedLines lines) {
        position += lines.read();
        logs.change(
                log,
                () -> log.mark = log.mark.readTo(
                        position, List.of(log.fileHead.orElseThrow().fingerprint(), lines.lastFingerprint(position))));
    }

    private void open(Log log) throws IOException {
        close();
        FileHead fileHead = log.fileHead.orElseThrow();
        content = context.open().read(log);
        if (!log.mark.isIn(content)
                || !(log.isDeleted || context.volume().stat(log.mark.path()).equals(Optional.of(log.mark.file())))) {
            throw new FileChanged();
        }
        position = Math.max(log.mark.offset(), fileHead.start() > 0 ? fileHead.firstRecord() : 0);
        layout = log.layouts.layoutAt(position, fileHead, content);
        boolean isInsideLine = position > fileHead.firstRecord() && Offsets.isInsideLine(content, position);
        in = new BufferedInputStream(content.stream(position), 64 * 1024);
        opened = log.mark.file();
        CarriedLines rest = isInsideLine ? new CarriedLines(in, 1, Long.MAX_VALUE) : null;
        if (rest != null && rest.read() > 0) {
            advance(log, rest);
            if (!new String(rest.bytes(), ISO_8859_1).isBlank()) {
                context.notices().warn(FileNotices.Warning.LINE_WENT_ON, log.mark.path());
            }
        }
    }
}
