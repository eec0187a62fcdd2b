package dev.clicksieve.adapters.file.output;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import dev.clicksieve.adapters.file.output.StagedFile.Stretch;
import dev.clicksieve.adapters.file.volume.Access;
import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.domain.click.ClickBytes;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.core.exc.JacksonIOException;

/**
 * One task attempt's files, in the format in which they are published. They are named {@code kind.part.random}, and each is
 * made only if it gets a line.
 */
final class FileStage implements Output.Stage {
    private static final int LINES_BETWEEN_SIZE_CHECKS = 64;

    private final OutputFolder folder;
    private final String target;
    private final int part;
    private final Access access;
    private final TimeSpan range;
    private final FateRecords records = new FateRecords();
    private final Map<String, OpenFile> open = new LinkedHashMap<>();
    private final List<StagedFile> finished = new ArrayList<>();

    private final class OpenFile {
        final String name;
        final OutputStream out;
        final RecordWriter writer;
        final List<Stretch> stretches = new ArrayList<>();
        String origin = "";
        long linesOfTheOrigin;
        long lines;

        OpenFile(String kind) throws IOException {
            name = kind + "." + part + "." + UUID.randomUUID();
            out = new BufferedOutputStream(folder.volume().create(target + "/" + name, access), 256 * 1024);
            writer = folder.format().writerOf(kind, out);
        }

        /** Returns whether the file is full. */
        boolean add(Fate fate) throws IOException {
            records.write(fate, writer);
            if (!fate.place().origin().equals(origin)) {
                endStretch();
                origin = fate.place().origin();
            }
            linesOfTheOrigin++;
            return ++lines % LINES_BETWEEN_SIZE_CHECKS == 0 && writer.bytes() >= folder.format().fileBytes;
        }

        void finish() throws IOException {
            try (out) {
                writer.finish();
            }
            endStretch();
            finished.add(new StagedFile(name, stretches, 0));
        }

        private void endStretch() {
            if (linesOfTheOrigin > 0) {
                stretches.add(new Stretch(origin, linesOfTheOrigin));
            }
            linesOfTheOrigin = 0;
        }
    }

    FileStage(OutputFolder folder, Output.Commit commit, int part, TimeSpan range) throws IOException {
        this.folder = folder;
        this.target = folder.pending(commit.number(), commit.id());
        this.part = part;
        this.access = folder.access();
        this.range = range;
    }

    @Override
    public void startLog(String identity) {
        records.startLog(identity);
    }

    @Override
    public void write(Fate fate) {
        if (fate instanceof Fate.Counted counted && isInRange(counted)) {
            write(fate, OutputFolder.CLICKS);
        } else if (fate instanceof Fate.Blocked blocked && isInRange(blocked)) {
            write(fate, OutputFolder.BLOCKED);
        } else if (fate instanceof Fate.Rejected && range.equals(TimeSpan.ALL)) {
            write(fate, OutputFolder.REJECTED);
        }
    }

    @Override
    public String finish() {
        try {
            for (OpenFile file : open.values()) {
                file.finish();
            }
        } catch (IOException | JacksonIOException e) {
            throw unwritable(e);
        }
        open.clear();
        return Json.write(finished);
    }

    @Override
    public void close() {
        try (Closer streams = Closer.create()) {
            open.values().forEach(file -> streams.register(file.out));
            open.clear();
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private boolean isInRange(Fate.OfClick fate) {
        return range.contains(Math.floorDiv(ClickBytes.of(fate.click()).millis, 1000));
    }

    private void write(Fate fate, String kind) {
        try {
            OpenFile file = open.get(kind);
            if (file == null) {
                file = new OpenFile(kind);
                open.put(kind, file);
            }
            if (file.add(fate)) {
                open.remove(kind);
                file.finish();
            }
        } catch (IOException | JacksonIOException e) {
            throw unwritable(e);
        }
    }

    private Outage unwritable(Exception failure) {
        IOException cause = failure instanceof JacksonIOException wrapped
                ? requireNonNull(wrapped.getCause())
                : (IOException) failure;
        return new Outage("cannot write below " + folder.pending() + ": " + Volume.causeOf(cause), cause);
    }
}
