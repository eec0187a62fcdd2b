package dev.clicksieve.benchmarks.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.benchmarks.tracker.Report;
import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.domain.count.Sketch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import redis.clients.jedis.AbstractPipeline;
import redis.clients.jedis.RedisClient;

/** What one task of a peer adds to the report. It is written once, at the end. */
final class BillingTotals {
    private final Map<Long, Map<String, Row>> byDay = new HashMap<>();
    private final Map<List<String>, Long> reasons = new HashMap<>();

    /** One campaign on one day. */
    final class Row {
        private final String campaign;
        private final Sketch.Builder people = new Sketch.Builder();
        private long impressions;
        private long invalid;
        private long overBudget;
        private long net;
        private long cents;
        private long purchases;
        private long revenue;

        private Row(String campaign) {
            this.campaign = campaign;
        }

        void count(long userHash, boolean isClick, long price) {
            people.add(userHash);
            impressions += isClick ? 0 : 1;
            net += isClick ? 1 : 0;
            cents += isClick ? price : 0;
        }

        void addPurchase(long value) {
            purchases++;
            revenue += value;
        }

        void blockClick(String country, String rule) {
            overBudget += rule.equals("budget") ? 1 : 0;
            invalid += rule.equals("budget") ? 0 : 1;
            reasons.merge(List.of(campaign, country, rule), 1L, Long::sum);
        }
    }

    Row rowOf(String campaign, long day) {
        return byDay.computeIfAbsent(day, unused -> new HashMap<>()).computeIfAbsent(campaign, Row::new);
    }

    void writeTo(BenchRedis bench) {
        String task = UUID.randomUUID() + " ";
        try (RedisClient redis = bench.connect();
                AbstractPipeline pipeline = redis.pipelined()) {
            byDay.forEach((day, rows) -> rows.forEach((campaign, row) -> {
                BiConsumer<String, Long> add = (measure, lines) -> {
                    if (lines > 0) {
                        pipeline.hincrBy(Report.keyOf(measure, day), campaign, lines);
                    }
                };
                add.accept("impressions", row.impressions);
                add.accept("gross", row.net + row.invalid + row.overBudget);
                add.accept("invalid", row.invalid);
                add.accept("over_budget", row.overBudget);
                add.accept("net", row.net);
                add.accept("purchases", row.purchases);
                if (row.purchases > 0) {
                    pipeline.hincrByFloat(Report.keyOf("revenue", day), campaign, row.revenue / 100.0);
                }
                pipeline.hincrByFloat(Report.keyOf("spend", day), campaign, row.cents / 100.0);
                pipeline.hset(
                        Report.keyOf("people", day).getBytes(UTF_8),
                        (task + campaign).getBytes(UTF_8),
                        row.people.build().toBytes());
            }));
            reasons.forEach(
                    (reason, clicks) -> pipeline.hincrBy(BenchRedis.COUNTS + "why:0", reason.toString(), clicks));
        }
    }
}
