package dev.clicksieve.adapters.web;

import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.query.Ban;
import dev.clicksieve.application.query.BlockedLines;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Windowing;
import dev.clicksieve.domain.time.Windows;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;

/** The questions about what the blacklists and limits have done. */
final class RuleQuestions {

    private static final int LISTED = 50;
    private static final int MOST_BUDGET_WINDOWS = 31;

    private RuleQuestions() {}

    record Blocked(TimeRange range) implements Readings.Question {
        @Override
        public Map<String, Object> answer(Results results, Instant now) {
            BlockedLines blocked = results.blockedLines(range.at(now));
            return Json.object(
                    "windows", blocked.buckets().stream().map(TimeSpan::from).toList(),
                    "ends", blocked.buckets().stream().map(TimeSpan::to).toList(),
                    "rules", blocked.byRule());
        }
    }

    /** The latest events of the range, newest first. */
    record Events(TimeRange range) implements Readings.Question {
        @Override
        public Map<String, Object> answer(Results results, Instant now) {
            TimeSpan span = range.at(now);
            List<LimitEvent> all = results.events().stream()
                    .filter(event -> span.contains(event.time().toEpochSecond()))
                    .toList();
            List<Map<String, String>> latest = IntStream.range(0, Math.min(LISTED, all.size()))
                    .mapToObj(age -> withShortKey(all.get(all.size() - 1 - age).fields()))
                    .toList();
            return Json.object("count", all.size(), "latest", latest);
        }
    }

    /** The bans of one limit whose value holds some text, in any case. Those that end last come first. */
    record Bans(Limit limit, String search) implements Readings.Question {
        @Override
        public Map<String, Object> answer(Results results, Instant now) {
            NavigableSet<Ban> latest = new TreeSet<>(Ban.LATEST_FIRST);
            AtomicLong all = new AtomicLong();
            AtomicLong inForce = new AtomicLong();
            String wanted = Case.fold(FieldValues.normalize(search));
            results.forEachBan(limit, ban -> {
                if (Case.fold(ban.value()).contains(wanted) && latest.add(ban)) {
                    all.incrementAndGet();
                    inForce.addAndGet(ban.until().isAfter(now) ? 1 : 0);
                    if (latest.size() > LISTED) {
                        latest.pollLast();
                    }
                }
            });
            List<Map<String, Object>> listed = latest.stream()
                    .map(ban -> Json.object(
                            "value", SafeText.excerpt(ban.value(), CountQuestions.LONGEST_VALUE),
                            "from", ban.from(),
                            "until", ban.until(),
                            "ended", !ban.until().isAfter(now)))
                    .toList();
            return Json.object("count", all.get(), "in_force", inForce.get(), "latest", listed);
        }
    }

    /**
     * The keys of one budget in the latest windows of the range: the newest window first, and in it the fullest.
     *
     * @param inStore the budget with the keys and windows that are stored
     * @param where the values that each of the budget's fields may have, or none if it may have any
     */
    record Budgets(Limit limit, Limit inStore, ZoneId zone, TimeRange range, List<Set<String>> where)
            implements Readings.Question {
        @Override
        public Map<String, Object> answer(Results results, Instant now) {
            Windowing windowing = inStore.windowing(zone);
            Windows windows = windowing.windows();
            List<BudgetUse> uses = new ArrayList<>();
            List<Long> unlisted = new ArrayList<>();
            results.windowsOf(limit).stream()
                    .filter(start -> windows.startingAt(start).overlaps(range.under(windowing, now)))
                    .sorted(Comparator.reverseOrder())
                    .limit(MOST_BUDGET_WINDOWS)
                    .forEach(start -> results.usesOf(limit, start)
                            .ifPresentOrElse(
                                    all -> all.stream()
                                            .filter(this::isWanted)
                                            .sorted(Comparator.comparingDouble(Budgets::shareOf)
                                                    .reversed()
                                                    .thenComparing(BudgetUse::key))
                                            .forEach(uses::add),
                                    () -> unlisted.add(start)));
            List<Map<String, Object>> listed = uses.stream()
                    .limit(LISTED)
                    .map(use -> Json.object(
                            "key", keyOf(use),
                            "span", TimeRange.json(windowing.rangeOf(windows.startingAt(use.window()))),
                            "spent", use.spent(),
                            "max", Optional.of(use.max()).filter(max -> !max.isEmpty())))
                    .toList();
            return Json.object("count", uses.size(), "unlisted_windows", unlisted, "uses", listed);
        }

        private boolean isWanted(BudgetUse use) {
            List<String> key = List.copyOf(keyOf(use).values());
            return IntStream.range(0, key.size())
                    .allMatch(i -> where.get(i).isEmpty() || where.get(i).contains(key.get(i)));
        }

        /** A key that was cut short is no longer a JSON array, and stands as one value. */
        private Map<String, String> keyOf(BudgetUse use) {
            List<String> values =
                    inStore.by().size() > 1 && use.key().endsWith("]") ? Json.readArray(use.key()) : List.of(use.key());
            Map<String, String> key = new LinkedHashMap<>();
            IntStream.range(0, values.size()).forEach(i -> key.put(inStore.by().get(i), values.get(i)));
            return key;
        }

        private static double shareOf(BudgetUse use) {
            return use.max().isEmpty() ? -1 : Double.parseDouble(use.spent()) / Double.parseDouble(use.max());
        }
    }

    private static Map<String, String> withShortKey(Map<String, String> event) {
        event.computeIfPresent("key", (unused, key) -> SafeText.excerpt(key, CountQuestions.LONGEST_VALUE));
        return event;
    }
}
