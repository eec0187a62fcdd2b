package dev.clicksieve.storage.scenarios;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.domain.format.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Logs in memory that a test appends to and deletes, as a source for runs and as a replay for recounts. */
public final class TestLogs implements Replay {
    private final Layout layout;
    private final Map<String, StringBuilder> texts = new LinkedHashMap<>();
    private final Map<String, Long> heldFrom = new HashMap<>();
    private final List<String> forgotten = new ArrayList<>();

    /** How much recounts have been given. */
    long replayedBytes;

    public TestLogs(Layout layout) {
        this.layout = layout;
    }

    /** The lines are ASCII, so that an offset counts characters too. */
    public void append(String log, String... lines) {
        Arrays.stream(lines)
                .forEach(line -> texts.computeIfAbsent(log, unused -> new StringBuilder())
                        .append(line)
                        .append('\n'));
    }

    /** Deletes the first lines of a log, as retention does. */
    void trim(String log, int lines) {
        heldFrom.put(
                log,
                texts.get(log)
                        .toString()
                        .lines()
                        .limit(lines)
                        .mapToLong(line -> line.length() + 1)
                        .sum());
    }

    public void delete(String log) {
        heldFrom.put(log, HeldLog.GONE);
    }

    /** Deletes a log, and has the next plan remove its mark. */
    void forget(String log) {
        texts.remove(log);
        forgotten.add(log);
    }

    public Source source() {
        return new Source() {
            private final Map<String, String> position = new HashMap<>();

            @Override
            public void resume(Map<String, String> stored) {
                position.clear();
                position.putAll(stored);
            }

            @Override
            public Plan plan(Budget budget) {
                List<Slice> slices = new ArrayList<>();
                Map<String, String> marks = new HashMap<>();
                texts.forEach((log, text) -> {
                    long from = Long.parseLong(position.getOrDefault(log, "0"));
                    if (from < text.length() && heldFrom.getOrDefault(log, 0L) != HeldLog.GONE) {
                        slices.add(slice(log, from, text.length()));
                        marks.put(log, String.valueOf(text.length()));
                    }
                });
                position.putAll(marks);
                forgotten.forEach(log -> marks.put(log, ""));
                forgotten.clear();
                return new Plan(slices, marks, 0, false, Optional.empty());
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public List<HeldLog> logsAt(Map<String, String> position) {
        return texts.keySet().stream()
                .filter(position::containsKey)
                .map(log -> new HeldLog(log, log, heldFrom.getOrDefault(log, 0L), Long.parseLong(position.get(log))))
                .toList();
    }

    /** It gives a few lines at a time, so that a recount takes several batches. */
    @Override
    public long cut(String log, long from, long until, Source.Budget budget, List<Slice> slices) {
        int end = texts.get(log).indexOf("\n", (int) Math.min(until - 1, from + 500)) + 1;
        slices.add(slice(log, from, end));
        replayedBytes += end - from;
        return end;
    }

    @Override
    public Map.Entry<String, String> markAt(String log, long end) {
        return Map.entry(log, String.valueOf(end));
    }

    @Override
    public boolean keepsTimesOfArrival() {
        return false;
    }

    @Override
    public void close() {}

    private Slice slice(String log, long from, long to) {
        return new CarriedSlice(
                log,
                log,
                from,
                layout,
                texts.get(log).substring((int) from, (int) to).getBytes(UTF_8));
    }
}
