package dev.clicksieve.benchmarks.tracker;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Preconditions;
import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.domain.count.Sketch;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import redis.clients.jedis.RedisClient;

/** The report of one day, as the generator knows that it must be. */
public final class Report {
    /** The count of a job that counts nothing else, by campaign. */
    public static final String IMPRESSIONS = "impressions";

    /** The people of the first few campaigns are checked. None of those runs out of budget. */
    private static final int WITH_PEOPLE = 3;

    private final Catalog catalog;
    private final long[] impressions;
    private final long[] valid;
    private final long[] invalid;
    private final long[] purchases;
    private final long[] revenue;
    private final BitSet[] people =
            Stream.generate(BitSet::new).limit(WITH_PEOPLE).toArray(BitSet[]::new);

    Report(Catalog catalog) {
        this.catalog = catalog;
        this.impressions = new long[catalog.campaigns()];
        this.valid = new long[catalog.campaigns()];
        this.invalid = new long[catalog.campaigns()];
        this.purchases = new long[catalog.campaigns()];
        this.revenue = new long[catalog.campaigns()];
    }

    /** The hash that has one measure of the report, for the day that starts at this epoch second. */
    public static String keyOf(String measure, long day) {
        return BenchRedis.KEYS + "measure:report:" + measure + ":" + day;
    }

    /** Adds an impression, or a click that only its budget can stop. */
    void addValid(int campaign, int user, boolean isClick) {
        (isClick ? valid : impressions)[campaign]++;
        if (campaign < WITH_PEOPLE) {
            people[campaign].set(user);
        }
    }

    void addInvalidClick(int campaign) {
        invalid[campaign]++;
    }

    void addPurchase(int campaign, long cents) {
        purchases[campaign]++;
        revenue[campaign] += cents;
    }

    long blockedClicks() {
        long blocked = Arrays.stream(invalid).sum();
        for (int campaign = 0; campaign < valid.length; campaign++) {
            blocked += valid[campaign] - netOf(campaign);
        }
        return blocked;
    }

    /** Throws unless Redis has this report, in these days together. */
    void requireIn(RedisClient redis, List<Long> days) {
        require(redis, days, "gross", 0, campaign -> valid[campaign] + invalid[campaign]);
        require(redis, days, "invalid", 0, campaign -> invalid[campaign]);
        requireValidIn(redis, days);
    }

    /** Throws unless Redis has the measures that leave the invalid clicks out. */
    void requireValidIn(RedisClient redis, List<Long> days) {
        require(redis, days, "impressions", 0, campaign -> impressions[campaign]);
        require(redis, days, "over_budget", 0, campaign -> valid[campaign] - netOf(campaign));
        require(redis, days, "net", 0, this::netOf);
        require(redis, days, "spend", 2, campaign -> netOf(campaign) * catalog.centsOf(campaign));
        List<Map.Entry<byte[], byte[]>> sketches = days.stream()
                .flatMap(day -> redis.hgetAll(keyOf("people", day).getBytes(UTF_8)).entrySet().stream())
                .toList();
        for (int campaign = 0; campaign < WITH_PEOPLE; campaign++) {
            long right = people[campaign].cardinality();
            Preconditions.checkState(
                    Math.abs(estimateOf(campaign, sketches) - right) <= 0.03 * right,
                    "people of campaign %s is wrong",
                    campaign);
        }
    }

    void requireSalesIn(RedisClient redis, List<Long> days) {
        require(redis, days, "purchases", 0, campaign -> purchases[campaign]);
        require(redis, days, "revenue", 2, campaign -> revenue[campaign]);
    }

    void requireImpressionsIn(RedisClient redis) {
        Map<String, String> right = IntStream.range(0, impressions.length)
                .filter(campaign -> impressions[campaign] > 0)
                .boxed()
                .collect(Collectors.toMap(
                        campaign -> "c" + campaign, campaign -> String.valueOf(impressions[campaign])));
        Preconditions.checkState(
                redis.hgetAll(BenchRedis.COUNTS + IMPRESSIONS).equals(right), "the impressions are wrong");
    }

    private long netOf(int campaign) {
        return Math.min(valid[campaign], catalog.clicksInBudgetOf(campaign));
    }

    private void require(RedisClient redis, List<Long> days, String measure, int scale, IntToLongFunction right) {
        Map<String, BigDecimal> stored = new HashMap<>();
        days.forEach(day -> redis.hgetAll(keyOf(measure, day))
                .forEach((key, value) -> stored.merge(key, new BigDecimal(value), BigDecimal::add)));
        for (int campaign = 0; campaign < valid.length; campaign++) {
            BigDecimal found = stored.getOrDefault("c" + campaign, BigDecimal.ZERO);
            Preconditions.checkState(
                    found.setScale(scale + 2, RoundingMode.HALF_UP)
                                    .compareTo(BigDecimal.valueOf(right.applyAsLong(campaign), scale))
                            == 0,
                    "%s of campaign %s is wrong",
                    measure,
                    campaign);
        }
    }

    /** A campaign may have several sketches, whose fields end with its name. */
    private static long estimateOf(int campaign, List<Map.Entry<byte[], byte[]>> sketches) {
        return sketches.stream()
                .filter(field -> new String(field.getKey(), ISO_8859_1).endsWith("c" + campaign))
                .map(field -> Sketch.fromBytes(field.getValue()))
                .reduce(Sketch.EMPTY, Sketch::plus)
                .estimate();
    }
}
