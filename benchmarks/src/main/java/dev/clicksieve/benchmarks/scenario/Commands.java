package dev.clicksieve.benchmarks.scenario;

import com.google.common.base.Preconditions;
import dev.clicksieve.benchmarks.tracker.LogFormat;
import dev.clicksieve.benchmarks.tracker.Tracker;
import dev.clicksieve.benchmarks.tracker.TrackerLogs;
import dev.clicksieve.benchmarks.workload.Workload;
import dev.clicksieve.rig.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Each command as a whole process, on a small input and on one that is a thousand times as large. */
final class Commands {
    private static final int TIMES_AS_LARGE = 1000;
    private static final int DAYS = 30;
    private static final String PIPELINE = """
            name: bench
            source: {files: pairs.log}
            format: {type: csv, fields: [user, ad]}
            blacklists:
              bots: {field: user}
            tables:
              member: {field: user, key: id}
            counts:
              pairs: {by: [user, ad]}
            store: redis://127.0.0.1:%d
            state: state
            """;

    private final Bench bench;

    /** The cells of each row so far. */
    private final Map<String, String> rows = new LinkedHashMap<>();

    Commands(Bench bench) {
        this.bench = bench;
    }

    void measure() throws IOException {
        int large = (int) (bench.lines() / 20);
        for (int size : new int[] {large / TIMES_AS_LARGE, large}) {
            onManyKeys(size);
            onTheBillingJob(size);
        }
        System.out.printf(
                Locale.ROOT,
                "%nCommands, in seconds%n%n| | n = %,d | n = %,d |%n|---|--:|--:|%n",
                large / TIMES_AS_LARGE,
                large);
        rows.forEach((label, cells) -> System.out.println("| " + label + " |" + cells));
    }

    private void onManyKeys(int size) throws IOException {
        bench.startOver();
        String pipeline = PIPELINE.formatted(bench.redis().port());
        bench.use(pipeline);
        write(
                "members.csv",
                Stream.concat(Stream.of("id,tier"), IntStream.range(0, size).mapToObj(i -> "u" + i + ",gold")));
        time("table load, of n rows", "", "table", "load", Bench.FILE, "member", "members.csv");
        write("pairs.log", IntStream.range(0, 6 * size).mapToObj(i -> "u" + i / 6 + ",ad" + (i / 6 + i % 6) % 1000));
        time("run --drain, into 6n keys", "", "run", Bench.FILE, "--drain");
        time("show --top 10", "u", "show", Bench.FILE, "pairs", "--top", "10");
        time("show --where, by one field of two", "u77", "show", Bench.FILE, "pairs", "--where", "user=u77");
        time("show --where, by both", "u77", "show", Bench.FILE, "pairs", "--where", "user=u77", "--where", "ad=ad78");
        time("show --format csv, of all keys", "u77,ad78", "show", Bench.FILE, "pairs", "--format", "csv");
        time("status", "", "status", Bench.FILE);
        Stream<String> bots = IntStream.range(0, size / 20).mapToObj(i -> "b" + i);
        time(
                "blacklist add, of n/20 values",
                "",
                Stream.concat(Stream.of("blacklist", "add", Bench.FILE, "bots"), bots)
                        .toArray(String[]::new));
        time("blacklist add, of one more", "", "blacklist", "add", Bench.FILE, "bots", "another");
        time("blacklist list", "b17", "blacklist", "list", Bench.FILE, "bots");
        time("explain, with that list and table", "gold", "explain", Bench.FILE, "u77,ad78");
        write("large.txt", IntStream.range(0, 10 * size).mapToObj(i -> "x" + i));
        bench.use(pipeline.replace("blacklists:", "blacklists:\n  large: {field: user, file: large.txt}"));
        time("a start, with a list file of 10n entries too", "", "run", Bench.FILE, "--drain");
        readExternalTables(pipeline, size);
    }

    /** A refresh reads all of a table again, as a check does once. */
    private void readExternalTables(String pipeline, int size) throws IOException {
        String query =
                "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) SELECT 'u' || i AS id, 'gold' AS tier FROM n";
        String withTier = pipeline.replace("counts:", "counts:\n  tiers: {by: [member.tier]}");
        bench.use(withTier.replace(
                "key: id", "key: id, sql: {url: 'jdbc:sqlite::memory:', query: \"" + query.formatted(size) + "\"}"));
        time("check, with a SQL table of n rows", "", "check", Bench.FILE);
        bench.startOver();
        bench.redis()
                .ask(
                        "EVAL",
                        "for i = 1, ARGV[1] do redis.call('HSET', 'user:u' .. i, 'tier', 'gold') end",
                        "0",
                        String.valueOf(size));
        bench.use(withTier.replace(
                "key: id",
                "redis: {address: 'redis://127.0.0.1:" + bench.redis().port() + "', key: 'user:{}'}"));
        time("check, with a Redis table of n hashes", "", "check", Bench.FILE);
    }

    /** A recount must change no row. */
    private void onTheBillingJob(int size) throws IOException {
        bench.startOver();
        TrackerLogs logs = new TrackerLogs(Tracker.USUAL, bench.seed(), bench.folder(), size / 5);
        Files.createDirectories(bench.folder().resolve("logs"));
        for (int day = 0; day < DAYS; day++) {
            long start = day * 86_400L;
            write(
                    "logs/track.log-" + (20_231_100 + day),
                    IntStream.range(0, size / 5).mapToObj(i -> logs.next(start + i * 50_000L / (size / 5))));
        }
        write("sample.log", IntStream.range(0, size).mapToObj(logs::next));
        String pipeline = TrackerLogs.pipeline(LogFormat.NGINX, "{files: logs}", bench.redis());
        bench.use(pipeline);
        time("check, of the billing job", "", "check", Bench.FILE);
        time("check, with a sample of n lines", "", "check", Bench.FILE, "sample.log");
        time("run --drain, of 6n lines in 30 days", "", "run", Bench.FILE, "--drain");
        time(
                "show --total --sort spend",
                "c1",
                "show",
                Bench.FILE,
                "report",
                "--total",
                "--sort",
                "spend",
                "--top",
                "10");
        recount("recount of the 15th day");
        bench.startOver();
        bench.use(pipeline.replace("within: 10s", "per: 1m"));
        bench.start(Billing.HEAP, "run", Bench.FILE, "--drain").succeeds();
        recount("the same, with `per` in place of `within`");
    }

    private void recount(String label) {
        time(
                label,
                "0 rows change",
                "recount",
                Bench.FILE,
                "--count",
                "report",
                "--from",
                "2023-11-29",
                "--to",
                "2023-11-30",
                "--yes");
    }

    private void write(String file, Stream<String> lines) throws IOException {
        Workload.write(bench.folder().resolve(file), lines);
    }

    private void time(String label, String expected, String... arguments) {
        long start = System.nanoTime();
        Child command = bench.start(Billing.HEAP, arguments).succeeds();
        rows.merge(label, String.format(Locale.ROOT, " %.1f |", Bench.millisSince(start) / 1000.0), String::concat);
        Preconditions.checkState(
                (command.out() + command.err()).contains(expected), "%s has not printed %s", label, expected);
    }
}
