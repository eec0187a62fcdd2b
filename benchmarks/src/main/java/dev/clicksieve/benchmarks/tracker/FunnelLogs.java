package dev.clicksieve.benchmarks.tracker;

import dev.clicksieve.benchmarks.workload.BenchRedis;
import dev.clicksieve.benchmarks.workload.Workload;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import redis.clients.jedis.RedisClient;

/**
 * The usual tracker's log with the ids of impressions and with purchases, and the billing job with both joins on it. A
 * fifth of the lines are clicks, on one of the last 65,536 impressions. One click in fifty names an impression that never
 * was, and one in twenty is repeated at once. One line in a hundred is a purchase.
 */
public final class FunnelLogs {
    private static final int RECENT = 1 << 16;
    private static final int NO_CLICK = -1;
    private static final int TWO_HOURS = 7200;

    private static final String FIELDS = """
            fields:
              imp:      {from: path, param: imp}
              value:    {from: path, param: value}
              campaign: {from: [touch.ad.campaign, ad.campaign]}
            """;

    private static final String JOINS = """
            joins:
              shown: {only: {event: [click]}, to: {event: [impression]}, by: [imp], within: 2h, required: true}
              touch: {only: {event: [purchase]}, to: {event: [click]}, by: [uid], within: 7d, pick: last}
            """;

    private static final String SALES = """
                  purchases:   {only: {event: [purchase]}}
                  revenue:     {only: {event: [purchase]}, sum: value}
            """;

    private record Impression(String id, int user, int ad, long second) {}

    private final Catalog catalog;
    private final Audience audience;
    private final Report report;
    private final SplittableRandom random;
    private final List<Impression> recent = new ArrayList<>();

    /** When each user has last clicked or bought. None does either again for a while, so no two of those are near. */
    private final long[] activeAt;

    private final int[] lastCampaign;
    private @Nullable Impression justClicked;
    private long impressions;

    /** Writes the lists and tables, with budgets for this many lines. */
    public FunnelLogs(Tracker tracker, long seed, Path folder, long lines) throws IOException {
        catalog = new Catalog(tracker.ads(), lines / 5);
        audience = new Audience(tracker.clients(), seed);
        catalog.writeTo(folder);
        audience.writeTo(folder);
        report = new Report(catalog);
        random = new SplittableRandom(seed);
        activeAt = new long[tracker.clients().users()];
        lastCampaign = new int[activeAt.length];
        Arrays.fill(lastCampaign, NO_CLICK);
    }

    /** Writes the lists and tables, and the folder {@code logs}. */
    public static FunnelLogs write(Tracker tracker, long seed, Path folder, long lines) throws IOException {
        FunnelLogs logs = new FunnelLogs(tracker, seed, folder, lines);
        Path all = Files.createDirectories(folder.resolve("logs"));
        for (int file = 0; file < TrackerLogs.FILES_IN_A_ROW; file++) {
            Workload.write(
                    all.resolve("web" + (char) ('a' + file) + ".log"),
                    LongStream.range(
                                    lines * file / TrackerLogs.FILES_IN_A_ROW,
                                    lines * (file + 1) / TrackerLogs.FILES_IN_A_ROW)
                            .mapToObj(line -> logs.next(line * TrackerLogs.SECONDS / lines)));
        }
        return logs;
    }

    /** Turns the billing job into one that bills only clicks on ads that were shown, and attributes sales. */
    public static String withBothJoins(String pipeline) {
        return pipeline.replace("fields:\n", FIELDS)
                .replace("/i: impression}", "/i: impression, /p: purchase}")
                .replace("[click, impression]", "[click, impression, purchase]")
                .replace("blacklists:\n", JOINS + "blacklists:\n")
                .replace("    by: [ad.campaign]\n", "    by: [campaign]\n")
                .replace("      people:", SALES + "      people:");
    }

    /** The next line of the log, this long after its first. */
    public String next(long seconds) {
        long second = TrackerLogs.DAY + TrackerLogs.FIRST_SECOND + seconds;
        Impression repeated = justClicked;
        justClicked = null;
        if (repeated != null && second - activeAt[repeated.user] < 5 && random.nextInt(20) == 0) {
            report.addInvalidClick(catalog.campaignOf(repeated.ad));
            return lineOf("/c", repeated, second);
        }
        int draw = random.nextInt(100);
        Impression seen = recent.isEmpty() ? null : recent.get(random.nextInt(recent.size()));
        if (draw > 20 || seen == null || second - activeAt[seen.user] < Traffic.CLICK_PAUSE) {
            return impression(second);
        }
        activeAt[seen.user] = second;
        return draw == 0 ? purchase(seen.user, second) : click(seen, second);
    }

    /** Throws unless Redis has the right report, with its sales. */
    public void requireExact(BenchRedis bench) {
        try (RedisClient redis = bench.connect()) {
            report.requireIn(redis, List.of(TrackerLogs.DAY));
            report.requireSalesIn(redis, List.of(TrackerLogs.DAY));
        }
    }

    private String impression(long second) {
        Impression shown = new Impression(newId(), random.nextInt(activeAt.length), catalog.draw(random), second);
        if (recent.size() < RECENT) {
            recent.add(shown);
        } else {
            recent.set((int) (impressions % RECENT), shown);
        }
        impressions++;
        if (!audience.isInDataCenter(shown.user)) {
            report.addValid(catalog.campaignOf(shown.ad), shown.user, false);
        }
        return lineOf("/i", shown, second);
    }

    private String click(Impression seen, long second) {
        boolean isForged = random.nextInt(50) == 0;
        int campaign = catalog.campaignOf(seen.ad);
        if (isForged || second - seen.second > TWO_HOURS || audience.isInDataCenter(seen.user)) {
            report.addInvalidClick(campaign);
        } else {
            justClicked = seen;
            report.addValid(campaign, seen.user, true);
            lastCampaign[seen.user] = campaign;
        }
        return lineOf("/c", isForged ? new Impression(newId(), seen.user, seen.ad, second) : seen, second);
    }

    private String purchase(int user, long second) {
        int cents = 100 + random.nextInt(20_000);
        if (lastCampaign[user] != NO_CLICK) {
            report.addPurchase(lastCampaign[user], cents);
        }
        return lineOf("/p", "value=" + BigDecimal.valueOf(cents, 2), user, second);
    }

    private String newId() {
        return HexFormat.of().toHexDigits(random.nextLong());
    }

    private String lineOf(String path, Impression impression, long second) {
        return lineOf(path, "ad=" + impression.ad + "&imp=" + impression.id, impression.user, second);
    }

    private String lineOf(String path, String own, int user, long second) {
        String query = own + "&uid=" + audience.idOf(user) + "&pub=p" + user % 500 + "&slot=" + random.nextInt(20)
                + "&size=300x250";
        return LogFormat.NGINX.lineOf(new Request(
                LogFormat.NGINX.timeOf(second),
                "10.0.0." + random.nextInt(8),
                audience.addressOf(user) + ", 10.1.0." + random.nextInt(8),
                new Request.Target("GET", path, query),
                path.equals("/c") ? 302 : 204,
                "https://s" + user % 500 + ".example/news",
                Traffic.agentOf(user)));
    }
}
