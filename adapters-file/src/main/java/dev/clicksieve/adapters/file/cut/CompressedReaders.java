package dev.clicksieve.adapters.file.cut;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.adapters.file.follow.FileContext;
import dev.clicksieve.adapters.file.follow.Log;
import dev.clicksieve.adapters.file.mark.FileMark;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import java.io.Closeable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The compressed files that are being read. Logs that are merged need a reader each, and any others share one. */
public final class CompressedReaders implements Closeable {
    /** Past this, the readers that have been idle longest are closed, and have to inflate their files from the start again. */
    private static final long MOST_BYTES = 192L << 20;

    /** What a reader counts for at least, which also bounds the open files. */
    private static final long LEAST_BYTES = 1L << 20;

    private final Map<String, CompressedReader> byLog = new LinkedHashMap<>();

    /** Adds slices, and moves the log's mark past each. Those that were added stay good if a later one fails. */
    void cut(AdjacentLogs adjacent, Log log, Source.Budget budget, List<Slice> slices) throws IOException {
        closeWhere(other -> !budget.merges() && !other.equals(log.id));
        readerOf(log).cut(adjacent, log, budget, slices);
    }

    /** The mark that a log would have if the cut which began at an earlier mark had ended at this offset. */
    public FileMark markAt(long end, FileMark earlier, Log log, FileContext context) throws IOException {
        return readerOf(log).markAt(end, earlier, log, context);
    }

    /** Closes the readers of the logs whose ids pass a test. */
    public void closeWhere(Predicate<String> isDone) throws IOException {
        for (String log : byLog.keySet().stream().filter(isDone).toList()) {
            requireNonNull(byLog.remove(log)).close();
        }
    }

    @Override
    public void close() throws IOException {
        closeWhere(log -> true);
    }

    private CompressedReader readerOf(Log log) throws IOException {
        CompressedReader reader = Optional.ofNullable(byLog.remove(log.id)).orElseGet(CompressedReader::new);
        while (byLog.values().stream()
                        .mapToLong(other -> Math.max(LEAST_BYTES, other.bytes()))
                        .sum()
                > MOST_BYTES) {
            closeWhere(byLog.keySet().iterator().next()::equals);
        }
        byLog.put(log.id, reader);
        return reader;
    }
}
