package dev.clicksieve.adapters.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.UUID;

/** One task attempt's files, named {@code kind.part.attempt}. Each is made only if it gets a line. */
final class FileStage implements Output.Stage {
    private final Volume volume;
    private final String folder;
    private final String suffix;
    private final Access access;
    private final TimeSpan range;
    private final Map<String, OutputFile> contents = new LinkedHashMap<>();
    private final Map<String, OutputStream> files = new LinkedHashMap<>();

    FileStage(Volume volume, String folder, int part, Access access, TimeSpan range) {
        this.range = range;
        this.access = access;
        this.volume = volume;
        this.folder = folder;
        this.suffix = "." + part + "." + UUID.randomUUID();
    }

    @Override
    public void write(Fate fate) {
        if (fate instanceof Fate.OfClick timed
                ? !range.contains(timed.click().time().getEpochSecond())
                : !range.equals(TimeSpan.ALL)) {
            return;
        }
        if (fate instanceof Fate.Counted counted) {
            write(fate, "clicks", counted.click().fields());
        } else if (fate instanceof Fate.Blocked blocked) {
            write(
                    fate,
                    "blocked",
                    dropped(fate, blocked.click().line(), "rule", blocked.rule(), "entry", blocked.entry()));
        } else if (fate instanceof Fate.Rejected rejected) {
            write(
                    fate,
                    "rejected",
                    dropped(fate, rejected.line(), "reason", rejected.reason().label(), "detail", rejected.detail()));
        }
    }

    private void write(Fate fate, String kind, Map<String, ?> object) {
        try {
            OutputStream file = files.get(kind);
            if (file == null) {
                file = new BufferedOutputStream(volume.create(folder + "/" + kind + suffix, access), 64 * 1024);
                files.put(kind, file);
            }
            byte[] line = Json.write(object).getBytes(UTF_8);
            file.write(line);
            file.write('\n');
            contents.computeIfAbsent(kind, unused -> new OutputFile(kind + suffix, new ArrayList<>()))
                    .add(fate.place().origin(), line.length + 1L);
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    @Override
    public String finish() {
        String receipt = Json.write(contents.values());
        close();
        return receipt;
    }

    @Override
    public void close() {
        IOException failure = null;
        for (OutputStream file : files.values()) {
            try {
                file.close();
            } catch (IOException e) {
                failure = e;
            }
        }
        files.clear();
        if (failure != null) {
            throw unwritable(failure);
        }
    }

    private static Map<String, Object> dropped(Fate fate, String line, Object... cause) {
        Map<String, Object> object = Json.object(cause);
        object.putAll(Json.object(
                "origin", fate.place().origin(), "offset", fate.place().offset(), "text", line));
        return object;
    }

    private Outage unwritable(IOException cause) {
        return new Outage("cannot write below " + Volume.parentOf(folder) + ": " + Volume.causeOf(cause), cause);
    }
}
