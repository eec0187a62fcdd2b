package dev.clicksieve.storage.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.CarriedSlice;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Sequences;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.engine.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Logs in memory that are merged by time. Runs and recounts get a random few of their lines at a time. */
final class ShippedLogs implements Replay {
    final Map<String, StringBuilder> texts = new TreeMap<>();
    boolean isDown;
    int mostLines = 8;

    private final Layout layout;
    private final Random random;

    /** A recount takes the logs to be this much larger than they are, so it may cut through a round. */
    private final long bytesPerOffset;

    ShippedLogs(Layout layout, long seed) {
        this.layout = layout;
        this.random = new Random(seed);
        this.bytesPerOffset = random.nextBoolean() ? 1 : 5000;
    }

    void append(String log, String line) {
        texts.computeIfAbsent(log, unused -> new StringBuilder()).append(line).append('\n');
    }

    Source source(boolean drains) {
        return new Source() {
            private final Map<String, String> position = new HashMap<>();

            @Override
            public boolean drains() {
                return drains;
            }

            @Override
            public void resume(Map<String, String> stored) {
                position.clear();
                position.putAll(stored);
            }

            @Override
            public Plan plan(Budget budget) {
                List<Slice> slices = new ArrayList<>();
                Map<String, String> marks = new HashMap<>();
                Map<String, Long> backlogs = new HashMap<>();
                texts.forEach((log, text) -> {
                    int end = Integer.parseInt(position.getOrDefault(log, "0"));
                    for (int piece = 0; piece < 2 && end < text.length(); piece++) {
                        int from = end;
                        for (int left = 1 + random.nextInt(mostLines); left > 0 && end < text.length(); left--) {
                            end = text.indexOf("\n", end) + 1;
                        }
                        slices.add(slice(log, from, end));
                        marks.put(log, String.valueOf(end));
                    }
                    backlogs.put(log, (long) text.length() - end);
                });
                position.putAll(marks);
                long backlog =
                        backlogs.values().stream().mapToLong(Long::longValue).sum();
                Map<String, String> sequences =
                        texts.keySet().stream().collect(Collectors.toMap(log -> log, log -> log));
                return new Plan(
                        slices,
                        marks,
                        backlog,
                        drains && backlog == 0,
                        Optional.of("it is down").filter(unused -> isDown),
                        new Sequences(sequences, backlogs));
            }

            @Override
            public Map<String, String> giveBack(Plan last, Map<String, Long> offsets) {
                Map<String, String> marks = new HashMap<>(last.marks());
                offsets.forEach((log, offset) -> marks.put(log, String.valueOf(offset)));
                position.putAll(marks);
                return marks;
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public List<HeldLog> logsAt(Map<String, String> position) {
        return texts.keySet().stream()
                .filter(position::containsKey)
                .map(log -> new HeldLog(log, log, 0, Long.parseLong(position.get(log))))
                .toList();
    }

    @Override
    public long cut(String log, long from, long until, Source.Budget budget, List<Slice> slices) {
        long wanted = Math.max(1, Math.min(budget.bytes() / bytesPerOffset, 1 + random.nextInt(300)));
        int end = texts.get(log).indexOf("\n", (int) Math.min(until, from + wanted) - 1) + 1;
        slices.add(slice(log, from, end));
        return end;
    }

    @Override
    public String sequenceOf(String log) {
        return log;
    }

    @Override
    public long bytesPerOffset(String log) {
        return bytesPerOffset;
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
