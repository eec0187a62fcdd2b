package dev.clicksieve.adapters.web;

import com.google.common.collect.Lists;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.explain.ValueSearch;
import dev.clicksieve.application.query.Ban;
import dev.clicksieve.application.query.BlockedLines;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.condition.Only;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.TimeSpan;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;

/** The questions about what the blacklists and limits have done. */
final class RuleQuestions {

    static final int LISTED = 50;

    private RuleQuestions() {}

    record Blocked(TimeRange range) implements Readings.Question {
        @Override
        public Map<String, Object> answer(Results results, Instant now) {
            BlockedLines blocked = results.blockedLines(range.at(now));
            return Json.object(
                    "windows", blocked.buckets().stream().map(TimeSpan::from).toList(),
                    "ends", blocked.buckets().stream().map(TimeSpan::to).toList(),
                    "divisible",
                            blocked.buckets().stream()
                                    .map(bucket -> bucket.to() - bucket.from() > 60)
                                    .toList(),
                    "rules", blocked.byRule());
        }
    }

    /** So many of the range's events, newest first. They are stored as they were committed, and a log may come late. */
    record Events(TimeRange range, int most) implements Readings.Question {

        @Override
        public Map<String, Object> answer(Results results, Instant now) {
            TimeSpan span = range.at(now);
            List<LimitEvent> all = Lists.reverse(results.events()).stream()
                    .filter(event -> span.contains(event.time().toEpochSecond()))
                    .sorted(Comparator.comparing(
                            LimitEvent::time, OffsetDateTime.timeLineOrder().reversed()))
                    .toList();
            return Json.object(
                    "count", all.size(),
                    "latest",
                            all.stream()
                                    .limit(most)
                                    .map(event -> withShortKey(event.fields()))
                                    .toList());
        }
    }

    /** The bans of one limit whose value holds some text, in any case. Those on just that value come first, and then those that end last. */
    record Bans(Limit limit, String search) implements Readings.Question {
        @Override
        public Map<String, Object> answer(Results results, Instant now) {
            String value = FieldValues.normalize(search);
            NavigableSet<Ban> latest = new TreeSet<>(
                    Comparator.<Ban, Boolean>comparing(ban -> !ban.value().equals(value))
                            .thenComparing(ban -> !ban.value().equalsIgnoreCase(value))
                            .thenComparing(Ban.LATEST_FIRST));
            AtomicLong all = new AtomicLong();
            AtomicLong inForce = new AtomicLong();
            String wanted = Case.fold(value);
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

    /** What the lists and bans say of one value. */
    record Search(Job job, String value) implements Readings.Question {

        @Override
        public Map<String, Object> answer(Results results, Instant now) {
            ValueSearch found = ValueSearch.of(job, value);
            return Json.object(
                    "blocks", found.blocks().stream().map(Search::jsonOf).toList(),
                    "similar", found.similar().stream().map(Search::jsonOf).toList());
        }

        /** It reads the user's files and databases. */
        @Override
        public Duration shortestRest() {
            return Duration.ofSeconds(10);
        }

        private static Map<String, Object> jsonOf(ValueSearch.Block block) {
            return Json.object(
                    "rule", block.rule(),
                    "field", block.field(),
                    "entry", SafeText.excerpt(block.entry(), CountQuestions.LONGEST_VALUE),
                    "reason", block.reason(),
                    "since", block.since(),
                    "until", block.until(),
                    "only", block.only().stream().map(Only::toString).toList(),
                    "observes", block.observes());
        }
    }

    private static Map<String, String> withShortKey(Map<String, String> event) {
        event.computeIfPresent("key", (unused, key) -> SafeText.excerpt(key, CountQuestions.LONGEST_VALUE));
        return event;
    }
}
