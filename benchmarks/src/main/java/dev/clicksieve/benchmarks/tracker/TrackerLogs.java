package dev.clicksieve.benchmarks.tracker;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Preconditions;
import com.google.common.io.Closer;
import dev.clicksieve.benchmarks.workload.BenchRedis;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;
import redis.clients.jedis.RedisClient;

/**
 * The logs, lists and tables of one tracker, and the billing job on them. The lines are spread over sixteen hours. Of
 * several servers, one has a log of the day before, and in the others a line in ten is up to two seconds out of order.
 */
public final class TrackerLogs {
    /** The start of the day in Berlin. */
    static final long DAY = 1_700_002_800;

    private static final long DAY_SECONDS = 86_400;
    static final long FIRST_SECOND = 6 * 3600;
    static final long SECONDS = 16 * 3600;
    static final int FILES_IN_A_ROW = 20;

    private static final String PIPELINE = """
            name: bench
            format: %s
            time: {field: %s, zone: Europe/Berlin}
            fields:
              event:  {from: %s, take: url-path, map: {/c: click, /i: impression}}
              ad_id:  {from: %s, param: ad}
              uid:    {from: %4$s, param: uid}
              client: {from: [%s, %s], take: client-ip}
            only: {event: [click, impression], %s: [GET], %s: {max: 399}}
            tables:
              ad:  {field: ad_id, file: ads.csv, key: id}
              geo: {field: client, file: countries.csv, match: ip, key: network}
            blacklists:
              datacenter: {field: client, match: ip, file: datacenter.txt}
            limits:
              double-click: {only: {event: [click]}, by: [uid, ad_id], max: 1, within: 10s}
              budget:       {only: {event: [click]}, by: [ad.campaign], sum: ad.cpc, max: ad.budget, per: 1d}
            counts:
              report:
                by: [ad.campaign]
                window: 1d
                measures:
                  impressions: {only: {event: [impression]}}
                  gross:       {only: {event: [click]}, of: [counted, blocked]}
                  invalid:     {only: {event: [click], _rule: {not: [budget]}}, of: [blocked]}
                  over_budget: {only: {event: [click], _rule: [budget]}, of: [blocked]}
                  net:         {only: {event: [click]}}
                  spend:       {only: {event: [click]}, sum: ad.cpc}
                  people:      {distinct: uid}
                  ctr:         {ratio: [net, impressions]}
              why: {only: {event: [click]}, of: [blocked], by: [ad.campaign, geo.country_code, _rule], window: 1mo}
            """;

    private static final String ACCOUNTS = "  account: {field: ad.campaign, file: accounts.csv, key: id}";
    private static final String TOTAL =
            "  total: {only: {event: [click]}, by: [ad.campaign], sum: click_cost, max: ad.budget, per: ever}";

    private final Tracker tracker;
    private final Catalog catalog;
    private final Traffic traffic;
    private final Report report;
    private final Report ofTheDayBefore;
    private long written;

    /** Writes the lists and tables, with budgets for this many lines. */
    public TrackerLogs(Tracker tracker, long seed, Path folder, long lines) throws IOException {
        this.catalog = new Catalog(tracker.ads(), lines / 5);
        Audience audience = new Audience(tracker.clients(), seed);
        catalog.writeTo(folder);
        audience.writeTo(folder);
        this.tracker = tracker;
        this.traffic = new Traffic(tracker, catalog, audience, seed);
        this.report = new Report(catalog);
        this.ofTheDayBefore = new Report(catalog);
    }

    /** Writes the lists and tables, and the folder {@code logs}. */
    public static TrackerLogs write(Tracker tracker, long seed, Path folder, long lines) throws IOException {
        TrackerLogs logs = new TrackerLogs(tracker, seed, folder, lines);
        logs.writeLogs(Files.createDirectories(folder.resolve("logs")), lines, new SplittableRandom(seed));
        return logs;
    }

    /** The job of {@code examples/billing}, with plain prices and one zone. Each file has a state folder of its own, so no run knows of another. */
    public static String pipeline(LogFormat format, String source, BenchRedis redis) {
        return pipeline(format, Packing.NONE, source, redis);
    }

    public static String pipeline(LogFormat format, Packing packing, String source, BenchRedis redis) {
        List<String> values = new ArrayList<>(List.of(packing.added(format.setting())));
        values.addAll(format.fields());
        return PIPELINE.formatted(values.toArray()) + "source: " + source + "\nstore: redis://127.0.0.1:" + redis.port()
                + "\nstate: state/" + UUID.randomUUID() + "\n";
    }

    /** Turns the job into one with dated prices in other currencies, impressions by the thousand, zones and totals. */
    public static String asAnAdNetworkHasIt(String pipeline) {
        return pipeline.replace("fields:\n", """
                        fields:
                          view_cost: {only: {event: [impression]}, multiply: [ad.cpm, 0.001]}
                          click_cost: {only: {event: [click]}, multiply: [ad.micros, ad.rate, 0.000001]}
                        """)
                .replace("file: ads.csv, key: id}", "file: prices.csv, key: id, valid-from: since}\n" + ACCOUNTS)
                .replace("sum: ad.cpc", "sum: click_cost")
                .replace("per: 1d}", "per: 1d, zone: account.zone}\n" + TOTAL)
                .replace("[budget]", "[budget, total]")
                .replace("    window: 1d\n", "    window: 1d\n    zone: account.zone\n")
                .replace("      people:", "      views: {sum: view_cost}\n      people:");
    }

    /** Writes the tables of {@link #asAnAdNetworkHasIt}. */
    public void writeDatedTables(Path folder) throws IOException {
        catalog.writeDatedTo(folder);
    }

    /** Throws unless the report of that job is right, once its days are added up. */
    public void requireExactOverAllDays(BenchRedis bench) {
        try (RedisClient redis = bench.connect()) {
            report.requireIn(redis, List.of(DAY - DAY_SECONDS, DAY, DAY + DAY_SECONDS));
        }
    }

    /** The next line of a live log, this long after its first. */
    public String next(long seconds) {
        return traffic.next(DAY + FIRST_SECOND + seconds, report);
    }

    /** Throws unless Redis has the right reports, and as many reasons as blocked clicks. */
    public void requireExact(BenchRedis bench) {
        try (RedisClient redis = bench.connect()) {
            report.requireIn(redis, List.of(DAY));
            ofTheDayBefore.requireIn(redis, List.of(DAY - DAY_SECONDS));
            long reasons = redis.keys(BenchRedis.COUNTS + "why:*").stream()
                    .flatMap(key -> redis.hvals(key).stream())
                    .mapToLong(Long::parseLong)
                    .sum();
            Preconditions.checkState(
                    reasons == report.blockedClicks() + ofTheDayBefore.blockedClicks(), "the reasons are wrong");
        }
    }

    /** Throws unless Redis has the right report of a job that has never seen the blacklisted lines. */
    public void requireValidClicks(BenchRedis bench) {
        try (RedisClient redis = bench.connect()) {
            report.requireValidIn(redis, List.of(DAY));
        }
    }

    /** Throws unless Redis has the right impressions, which no limit touches. */
    public void requireImpressions(BenchRedis bench) {
        try (RedisClient redis = bench.connect()) {
            report.requireImpressionsIn(redis);
        }
    }

    private void writeLogs(Path folder, long lines, SplittableRandom random) throws IOException {
        int servers = tracker.servers();
        try (Closer closer = Closer.create()) {
            List<OutputStream> files = new ArrayList<>();
            for (int file = 0; file < (servers == 1 ? FILES_IN_A_ROW : servers); file++) {
                files.add(closer.register(open(folder.resolve("web" + (char) ('a' + file) + ".log"))));
            }
            long late = servers == 1 ? 0 : lines / servers;
            for (long line = 0; line < late; line++) {
                long second = DAY - DAY_SECONDS + FIRST_SECOND + line * SECONDS / late;
                write(traffic.next(second, ofTheDayBefore), files.get(0));
            }
            for (long line = 0; line < lines - late; line++) {
                long delay = servers > 1 && random.nextInt(10) == 0 ? 1 + random.nextInt(2) : 0;
                int file = servers == 1 ? (int) (line * FILES_IN_A_ROW / lines) : 1 + random.nextInt(servers - 1);
                write(next(line * SECONDS / (lines - late) - delay), files.get(file));
            }
        }
    }

    private OutputStream open(Path file) throws IOException {
        OutputStream out = new BufferedOutputStream(
                tracker.lines().packing() == Packing.GZIP
                        ? new GZIPOutputStream(Files.newOutputStream(Path.of(file + ".gz")))
                        : Files.newOutputStream(file),
                1 << 16);
        out.write(tracker.lines().format().header().getBytes(UTF_8));
        return out;
    }

    private void write(String line, OutputStream out) throws IOException {
        out.write(tracker.lines().packing().wrap(line, written++).getBytes(UTF_8));
        out.write('\n');
    }
}
