package dev.clicksieve.adapters.file.source;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.adapters.file.cut.AdjacentLogs;
import dev.clicksieve.adapters.file.cut.CompressedReaders;
import dev.clicksieve.adapters.file.cut.LogCutter;
import dev.clicksieve.adapters.file.follow.FileContext;
import dev.clicksieve.adapters.file.follow.FileTracker;
import dev.clicksieve.adapters.file.follow.Log;
import dev.clicksieve.adapters.file.follow.Logs;
import dev.clicksieve.adapters.file.mark.FileHead;
import dev.clicksieve.adapters.file.mark.FileMark;
import dev.clicksieve.adapters.file.mark.Hole;
import dev.clicksieve.adapters.file.slice.IdentifiedSlice;
import dev.clicksieve.adapters.file.upgrade.StoredMarks;
import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.adapters.file.volume.FileChanged;
import dev.clicksieve.adapters.file.volume.LogNames;
import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.domain.sieve.Pipeline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the logs of a position as a run would, wherever rotation took them, and reads each again up to its mark. */
public final class FileReplay implements Replay {
    private final FileContext context;
    private final LogNames names;
    private final CompressedReaders compressed = new CompressedReaders();

    /** The logs with the run's marks. */
    private Logs logs;

    /** The holes that the run had passed over in each log, as of the last position. */
    private final Map<String, List<Hole>> holes = new HashMap<>();

    /** The mark that the last cut of each log has moved on to. */
    private final Map<String, FileMark> reached = new HashMap<>();

    /** A recount asks for a log's sequence once for each commit. */
    private final Map<String, String> sequences = new HashMap<>();

    public FileReplay(LogNames names, Pipeline pipeline) {
        this.names = names;
        this.context = FileContext.of(names, pipeline, true, System::nanoTime);
        this.logs = new Logs(context);
    }

    @Override
    public List<HeldLog> logsAt(Map<String, String> position) {
        Map<String, FileMark> marks = StoredMarks.in(position);
        // A log that only the last search has found is none of the run's, and is dropped.
        logs.committed();
        logs = logs.at(marks);
        try {
            compressed.close();
            new FileTracker(context, logs).refreshFully();
            List<HeldLog> held = new ArrayList<>();
            for (Log log : marks.keySet().stream()
                    .flatMap(id -> logs.withId(id).stream())
                    .sorted(Log.OLDEST_FIRST)
                    .toList()) {
                FileMark read = requireNonNull(marks.get(log.id));
                if (read.copyOf().isEmpty() && read.offset() > 0) {
                    boolean isHeld = log.isCurrent
                            && log.fileHead.isPresent()
                            && (log.isDeleted || !log.mark.isLost())
                            && log.mark.offset() == read.offset();
                    if (isHeld) {
                        requireSameHoles(log);
                    }
                    held.add(new HeldLog(
                            log.id, names.shown(log.path()), isHeld ? read.first() : HeldLog.GONE, read.offset()));
                }
            }
            return held;
        } catch (IOException e) {
            throw names.failureTo("list", e);
        }
    }

    @Override
    public long cut(String id, long from, long until, Source.Budget budget, List<Slice> slices) {
        String identity = logs.identify(logs.withId(id).orElseThrow());
        Log log = logs.withId(id).orElseThrow().toReadAgain(from, until);
        int first = slices.size();
        try {
            new LogCutter(new AdjacentLogs(context, logs), compressed, slices).cut(log, budget);
        } catch (IOException e) {
            throw cannotRead(names, log, e);
        }
        IdentifiedSlice.identifyAll(slices.subList(first, slices.size()), identity);
        if (log.mark.offset() > from) {
            reached.put(id, log.mark);
        }
        // What a reader leaves before the end is no line, such as NUL bytes.
        return log.hasMore ? Math.min(log.mark.offset(), until) : until;
    }

    @Override
    public Map.Entry<String, String> markAt(String id, long end) {
        Log log = logs.withId(id).orElseThrow();
        if (end == log.mark.offset()) {
            return Map.entry(id, log.mark.stored());
        }
        FileMark moved = reached.get(id);
        FileMark mark = moved != null && moved.offset() == end ? moved : markReadAnew(log, end);
        List<Hole> passed =
                log.mark.holes().stream().filter(hole -> hole.to() <= end).toList();
        return Map.entry(id, mark.finishedAt(0).withHoles(passed).stored());
    }

    @Override
    public boolean hasRegained(Map<String, String> marks) {
        try (FileReplay search = new FileReplay(names, context.pipeline())) {
            List<HeldLog> found = search.logsAt(marks);
            return !found.isEmpty() && found.stream().allMatch(log -> log.heldFrom() != HeldLog.GONE);
        }
    }

    @Override
    public String sequenceOf(String id) {
        return sequences.computeIfAbsent(
                id, unused -> FileCuts.sequenceOf(logs.withId(id).orElseThrow(), context));
    }

    @Override
    public boolean wasEdited(String id) {
        return logs.withId(id).orElseThrow().mark.wasEdited();
    }

    @Override
    public boolean keepsTimesOfArrival() {
        return false;
    }

    @Override
    public void close() {
        try (context) {
            compressed.close();
        } catch (IOException e) {
            throw names.failureTo("close a file of", e);
        }
    }

    private FileMark markReadAnew(Log log, long end) {
        FileHead head = log.fileHead.orElseThrow();
        try (Content content = context.open().read(log)) {
            return end > head.start()
                    ? log.mark.readTo(end, head.start(), content)
                    : log.mark.readTo(end, List.of(head.fingerprint()));
        } catch (IOException e) {
            throw cannotRead(names, log, e);
        }
    }

    static Outage cannotRead(LogNames names, Log log, IOException failure) {
        String cause = failure instanceof FileChanged ? "it was rotated meanwhile" : Volume.causeOf(failure);
        return new Outage("cannot read " + names.shown(log.path()) + ": " + cause, failure);
    }

    /** A recount reads straight through a file, so it must find each hole as the run has left it. */
    private void requireSameHoles(Log log) throws IOException {
        String name = names.shown(log.path());
        if (!log.mark.holes().containsAll(holes.getOrDefault(log.id, List.of()))) {
            throw new Refusal("lines were filled into a hole of " + name
                    + " during the recount, so nothing was replaced; recount again");
        }
        holes.put(log.id, log.mark.holes());
        for (Hole hole : log.isCompressed() ? List.<Hole>of() : log.mark.holes()) {
            try (Content content = context.open().read(log)) {
                if (hole.isFilledIn(content)) {
                    throw new Refusal(name + " has lines that were written after the run had passed them;"
                            + " run the pipeline, and then recount");
                }
            }
        }
    }
}
