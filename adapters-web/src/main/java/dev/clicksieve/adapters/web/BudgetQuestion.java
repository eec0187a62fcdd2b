package dev.clicksieve.adapters.web;

import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.domain.time.Windowing;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The keys of one budget in the latest windows of the range: the newest window first, and in it the fullest.
 *
 * @param limit the budget as the pipeline file has it, by which the store is asked
 * @param inStore the budget as the last run had it, whose keys and windows the answers have
 * @param where the values that each of the budget's fields may have, or none if it may have any
 */
record BudgetQuestion(Limit limit, Limit inStore, ZoneId zone, TimeRange range, List<Set<String>> where)
        implements Readings.Question {

    private static final int MOST_WINDOWS = 31;

    @Override
    public Map<String, Object> answer(Results results, Instant now) {
        Windowing windowing = inStore.windowing(zone);
        TimeSpan wanted = windowing.windows().around(range.under(windowing, now));
        List<Long> windows = results.windowsOf(limit).stream()
                .filter(start -> windowing.windows().startingAt(start).overlaps(wanted))
                .sorted(Comparator.reverseOrder())
                .toList();
        List<BudgetUse> uses = new ArrayList<>();
        // These windows have too many keys for all to be listed.
        List<Map<String, Object>> crowded = new ArrayList<>();
        for (long start : windows.subList(0, Math.min(MOST_WINDOWS, windows.size()))) {
            Optional<List<BudgetUse>> all = results.usesOf(limit, start);
            List<BudgetUse> known = all.orElseGet(() -> results.fullestOf(limit, start));
            uses.addAll(
                    BudgetUse.fullestOf(known.stream().filter(this::isWanted).toList(), Integer.MAX_VALUE));
            if (all.isEmpty()) {
                crowded.add(jsonOf(windowing.windows().startingAt(start)));
            }
        }
        Instant latestClick = results.latestClick();
        return Json.object(
                "count", uses.size(),
                "uses",
                        uses.stream()
                                .limit(BudgetUse.FULLEST)
                                .map(use -> jsonOf(use, latestClick, now))
                                .toList(),
                "spent",
                        Optional.of(uses)
                                .filter(all -> crowded.isEmpty() && windows.size() <= MOST_WINDOWS)
                                .map(BudgetQuestion::sumOf),
                "crowded", crowded,
                "forgotten",
                        results.forgottenIn(limit, wanted).spans().stream()
                                .reduce(TimeSpan::extendedTo)
                                .map(windowing.windows()::around)
                                .map(this::jsonOf));
    }

    private Map<String, Object> jsonOf(BudgetUse use, Instant latestClick, Instant now) {
        TimeSpan window = inStore.windowing(zone).windows().startingAt(use.window());
        return Json.object(
                "key", keyOf(use),
                "cut", use.hasCutKey(),
                "span", jsonOf(window),
                "spent", use.spent(),
                "max", Json.unlessEmpty(use.max()),
                "pace", clickTimesOf(use, window).flatMap(times -> paceIn(times, latestClick, now)));
    }

    /** Where each key has its own zone, a window stands for a date, which begins by that key's clocks. */
    private Optional<TimeSpan> clickTimesOf(BudgetUse use, TimeSpan window) {
        if (inStore.isForEver()) {
            return Optional.empty();
        } else if (!inStore.windowing(zone).isByField()) {
            return Optional.of(window);
        }
        return Json.unlessEmpty(use.offset())
                .map(ZoneOffset::of)
                .map(own -> new Windowing(inStore.per(), new WindowZone.Fixed(own), zone).inRange(window));
    }

    /** An open window, and how much of it the clicks so far cover. A job that is behind has spent less than the clock suggests. */
    private static Optional<Map<String, Object>> paceIn(TimeSpan window, Instant latestClick, Instant now) {
        double elapsed = (latestClick.getEpochSecond() + 1.0 - window.from()) / (window.to() - window.from());
        return Optional.of(Json.object("from", window.from(), "to", window.to(), "elapsed", elapsed))
                .filter(unused ->
                        window.contains(now.getEpochSecond()) && window.contains(latestClick.getEpochSecond()));
    }

    private Map<String, Object> jsonOf(TimeSpan windowTimes) {
        return TimeRange.json(inStore.windowing(zone).rangeOf(windowTimes));
    }

    private boolean isWanted(BudgetUse use) {
        List<String> key = List.copyOf(keyOf(use).values());
        return IntStream.range(0, key.size())
                .allMatch(i -> where.get(i).isEmpty() || where.get(i).contains(key.get(i)));
    }

    /** A key that was cut short is no longer a JSON array, and stands as one value. */
    private Map<String, String> keyOf(BudgetUse use) {
        List<String> values =
                inStore.by().size() != 1 && !use.hasCutKey() ? Json.readArray(use.key()) : List.of(use.key());
        Map<String, String> key = new LinkedHashMap<>();
        IntStream.range(0, values.size()).forEach(i -> key.put(inStore.by().get(i), values.get(i)));
        return key;
    }

    private static String sumOf(List<BudgetUse> uses) {
        return uses.stream()
                .map(use -> new BigDecimal(use.spent()))
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .toPlainString();
    }
}
