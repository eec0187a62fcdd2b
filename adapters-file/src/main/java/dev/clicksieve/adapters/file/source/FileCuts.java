package dev.clicksieve.adapters.file.source;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.adapters.file.cut.AdjacentLogs;
import dev.clicksieve.adapters.file.cut.CompressedReaders;
import dev.clicksieve.adapters.file.cut.LogCutter;
import dev.clicksieve.adapters.file.follow.FileContext;
import dev.clicksieve.adapters.file.follow.FileTracker;
import dev.clicksieve.adapters.file.follow.Log;
import dev.clicksieve.adapters.file.follow.Logs;
import dev.clicksieve.adapters.file.mark.FileMark;
import dev.clicksieve.adapters.file.slice.IdentifiedSlice;
import dev.clicksieve.adapters.file.volume.Content;
import dev.clicksieve.adapters.file.volume.Deadline;
import dev.clicksieve.adapters.file.volume.FileChanged;
import dev.clicksieve.adapters.file.volume.RotatedNames;
import dev.clicksieve.application.port.Sequences;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The slices of one plan. Each sequence is cut oldest log first, as far as its share of the budget goes. */
final class FileCuts {
    /** A guess at how many bytes of text a compressed byte holds. It is used only to estimate the backlog. */
    private static final int INFLATION = 5;

    final List<Slice> slices = new ArrayList<>();

    private final FileContext context;
    private final Logs logs;
    private final CompressedReaders compressed;
    private final LogCutter cutter;
    private final Source.Budget budget;

    /** The mark that each log had before it was cut. */
    private final Map<String, FileMark> before = new HashMap<>();

    private final Map<String, String> sequences = new HashMap<>();

    FileCuts(FileContext context, Logs logs, CompressedReaders compressed, Source.Budget budget) {
        this.context = context;
        this.logs = logs;
        this.compressed = compressed;
        this.cutter = new LogCutter(new AdjacentLogs(context, logs), compressed, slices);
        this.budget = budget;
    }

    /** Lines that are timed by when they are read have no order but that of their files. */
    static String sequenceOf(Log log, FileContext context) {
        return context.pipeline().timing().isInLine() ? RotatedNames.writtenPathOf(log.mark.home()) : "";
    }

    static long backlogOf(Log log) {
        long size = log.file().size();
        return Math.max(1, (log.isCompressed() ? size * INFLATION : size) - log.mark.offset());
    }

    /**
     * Returns false if a file changed meanwhile; later logs then wait, to keep the order. It also does if a deleted file was
     * read, because another file may be waiting to take its place.
     */
    boolean cut(FileTracker tracker) throws IOException {
        Map<String, Long> shares = new HashMap<>(budget.sharesOf(backlogs()));
        boolean isSteady = true;
        context.deadline().restart(0);
        for (Log log : logs.unread()) {
            String sequence = sequenceOf(log);
            long share = requireNonNull(shares.get(sequence));
            int first = slices.size();
            try {
                if (share > 0 && cutter.hasRoomFor(log)) {
                    cut(log, budget.withBytes(share));
                }
            } catch (Deadline.Passed e) {
                return true;
            } catch (FileChanged | NoSuchFileException | FileNotFoundException e) {
                tracker.scanSoon();
                return false;
            } catch (IOException e) {
                tracker.cannotRead(log, e);
                compressed.closeWhere(log.id::equals);
            }
            long bytes = slices.subList(first, slices.size()).stream()
                    .mapToLong(Slice::bytes)
                    .sum();
            shares.put(sequence, log.hasMore ? 0 : share - bytes);
            if (log.isDeleted && share > 0) {
                tracker.scanSoon();
                isSteady = false;
            }
        }
        return isSteady;
    }

    /** @param hasSeenAll is false while a scan may still find files, whose lines could be the earliest */
    Sequences sequences(boolean hasSeenAll) {
        if (!budget.merges()) {
            return Sequences.NONE;
        }
        // Lines that were filled into a hole lie behind the mark, and so cannot be given back.
        slices.stream().filter(slice -> slice.mark().isEmpty()).forEach(slice -> sequences.remove(slice.log()));
        Map<String, Long> backlogs = backlogs();
        backlogs.merge(context.names().location, hasSeenAll ? 0 : Source.Plan.UNKNOWN_BACKLOG, Long::sum);
        return new Sequences(sequences, backlogs);
    }

    /** Moves a log's mark back to the start of one of its lines in this plan. */
    void giveBack(Log log, long offset) throws IOException {
        FileMark earlier = requireNonNull(before.get(log.id));
        boolean hasNone =
                offset <= Math.max(earlier.offset(), log.fileHead.orElseThrow().start());
        FileMark mark = hasNone ? earlier : markAt(offset, earlier, log);
        logs.change(log, () -> {
            log.mark = mark.identifiedAs(log.mark.identity())
                    .withHoles(log.mark.holes().stream()
                            .filter(hole -> hole.to() <= mark.offset())
                            .toList());
            log.hasMore = true;
            log.wait = Log.Wait.NONE;
            log.searchedTo = 0;
        });
    }

    private FileMark markAt(long offset, FileMark earlier, Log log) throws IOException {
        if (log.isCompressed()) {
            return compressed.markAt(offset, earlier, log, context);
        }
        try (Content content = context.open().read(log)) {
            FileMark mark = earlier.readTo(offset, log.fileHead.orElseThrow().start(), content);
            if (!log.mark.isIn(content)) {
                throw new FileChanged();
            }
            return mark;
        }
    }

    private void cut(Log log, Source.Budget share) throws IOException {
        context.deadline().check();
        before.put(log.id, log.mark);
        sequences.put(log.id, sequenceOf(log));
        int first = slices.size();
        try {
            logs.change(log, () -> cutter.cut(log, share));
        } finally {
            if (first < slices.size()) {
                IdentifiedSlice.identifyAll(slices.subList(first, slices.size()), logs.identify(log));
            }
        }
    }

    /** A compressed file may hold far more than the guess, so it is never taken to be near its end. */
    private Map<String, Long> backlogs() {
        return logs.unread().stream()
                .collect(Collectors.toMap(
                        this::sequenceOf,
                        log -> Math.max(
                                backlogOf(log), log.isCompressed() ? log.file().size() : 0),
                        Long::sum,
                        HashMap::new));
    }

    private String sequenceOf(Log log) {
        return budget.merges() ? sequenceOf(log, context) : "";
    }
}
