package dev.clicksieve.benchmarks.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Preconditions;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.jr.ob.JSON;

/**
 * Lines of {@code time,user,event,channel,product,keyword}: a million users of whom a tenth are blacklisted, 70%
 * clicks, 50 skewed channels, 100,000 products in 200 categories, ten lines a millisecond. The job keeps the clicks,
 * drops the blacklisted, and counts by channel and by category per minute.
 */
public final class Workload {
    public static final List<String> FIELDS = List.of("time", "user", "event", "channel", "product", "keyword");

    public static final int USERS = 1_000_000;
    public static final int PRODUCTS = 100_000;

    static final long SEED = 7;

    private static final long FIRST_MILLIS = 1_700_000_000_000L;
    private static final int FILES = 20;

    /** How the same clicks are written. */
    public enum Dialect {
        PLAIN,
        LONG_KEYS,
        CHINESE,
        QUOTED,
        BAD_LINES,
        JSON
    }

    private final Dialect dialect;
    private final WorkloadLimit.Model limit;
    private final SplittableRandom random = new SplittableRandom(SEED);
    private final Map<String, Long> expected = new HashMap<>();
    private long lines;

    public Workload(Dialect dialect) {
        this(dialect, WorkloadLimit.NONE, 0);
    }

    /** @param mostLines that will be asked for */
    public Workload(Dialect dialect, WorkloadLimit limit, long mostLines) {
        this.limit = limit.new Model(mostLines);
        this.dialect = dialect;
    }

    /** The job's pipeline file. Each has a state folder of its own, so that no run knows of an earlier one. */
    public static String pipeline(String source, String format, WorkloadLimit limit, BenchRedis redis) {
        return """
                name: bench
                source: %s
                format: {type: %s, fields: [time, user, event, channel, product, keyword]}
                time: {field: time}
                only: {event: [click]}
                blacklists:
                  users: {field: user, file: blacklist.txt}
                tables:
                  product: {field: product, file: products.csv, key: product}
                counts:
                  channels: {by: [channel]}
                  categories: {by: [product.category], window: 1m}
                store: redis://127.0.0.1:%d
                state: state/%s
                """.formatted(source, format, redis.port(), UUID.randomUUID()) + limit.yaml();
    }

    public static String cellOfChannel(String channel) {
        return "channels|" + channel;
    }

    /** The minute is given by its first epoch second. */
    public static String cellOfCategory(String category, long minute) {
        return "categories:" + minute + "|" + category;
    }

    /** How many keys the limit has seen. */
    public long limitKeys() {
        return limit.keys();
    }

    /** Throws unless Redis has the right counts for the lines so far. */
    public void requireExact(BenchRedis redis) {
        Preconditions.checkState(redis.cells().equals(expected), "the counts are wrong");
    }

    /** A job that reads the files in another order passes other clicks, but as many. */
    public void requireAsManyClicks(BenchRedis redis) {
        Preconditions.checkState(totalOf(redis.cells()) == totalOf(expected), "the number of clicks is wrong");
    }

    private static long totalOf(Map<String, Long> cells) {
        return cells.values().stream().mapToLong(Long::longValue).sum();
    }

    public long lines() {
        return lines;
    }

    /** Writes {@code logs/}, {@code blacklist.txt} and {@code products.csv}. */
    public Workload writeTo(Path folder, long count) throws IOException {
        write(folder.resolve("blacklist.txt"), blacklist());
        Stream<String> products = IntStream.range(0, PRODUCTS).mapToObj(i -> product(i) + "," + category(i));
        write(folder.resolve("products.csv"), Stream.concat(Stream.of("product,category"), products));
        writeLogs(folder, count, this::next);
        return this;
    }

    public String next() {
        long time = FIRST_MILLIS + lines++ / 10;
        int user = random.nextInt(USERS);
        int product = random.nextInt(PRODUCTS);
        boolean isClick = random.nextInt(10) < 7;
        String channel = (dialect == Dialect.CHINESE ? "渠道" : "ch") + (int) (50 * Math.pow(random.nextDouble(), 3));
        String keyword = (dialect == Dialect.CHINESE ? "关键词" : "keyword") + random.nextInt(100_000);
        String line = format(List.of(
                String.valueOf(time), user(user), isClick ? "click" : "view", channel, product(product), keyword));
        if (dialect == Dialect.BAD_LINES && random.nextInt(20) == 0) {
            return random.nextBoolean() ? line.substring(0, line.lastIndexOf(',')) : "soon" + line;
        }
        if (isClick
                && user % 10 != 0
                && limit.passes(user, product, time / WorkloadLimit.DAY_MILLIS, time - FIRST_MILLIS)) {
            expected.merge(cellOfChannel(channel), 1L, Long::sum);
            expected.merge(cellOfCategory(category(product), time / 60_000 * 60), 1L, Long::sum);
        }
        return line;
    }

    /** The next lines as bytes. Senders make them beforehand, so that this takes no time from the job. */
    public byte[][] nextChunks(int chunks, int linesEach) {
        return Stream.generate(() -> Stream.generate(this::next).limit(linesEach))
                .limit(chunks)
                .map(chunk -> chunk.collect(Collectors.joining("\n", "", "\n")).getBytes(UTF_8))
                .toArray(byte[][]::new);
    }

    public Stream<String> blacklist() {
        return IntStream.range(0, USERS / 10).mapToObj(i -> user(i * 10));
    }

    public String user(int number) {
        return id('u', 10_000_000 + number);
    }

    static void writeLogs(Path folder, long count, Supplier<String> next) throws IOException {
        Path logs = Files.createDirectories(folder.resolve("logs"));
        for (int file = 0; file < FILES && count > 0; file++) {
            write(logs.resolve((100 + file) + ".log"), Stream.generate(next).limit(count / FILES));
        }
    }

    public static void write(Path file, Stream<String> lines) throws IOException {
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
            lines.forEachOrdered(out::println);
        }
        // Otherwise the system would write the file back while the first implementation is timed.
        try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
            written.force(false);
        }
    }

    public String product(int number) {
        return id('p', 1_000_000 + number);
    }

    public String category(int product) {
        return (dialect == Dialect.CHINESE ? "类目" : "category") + product % 200;
    }

    private String id(char kind, int number) {
        return dialect == Dialect.LONG_KEYS
                ? new UUID(number * 0x9E3779B97F4A7C15L, number).toString()
                : kind + String.valueOf(number).substring(1);
    }

    private String format(List<String> values) {
        return switch (dialect) {
            case QUOTED -> "\"" + String.join("\",\"", values) + ", and more\"";
            case JSON ->
                IntStream.range(1, values.size())
                        .mapToObj(i -> ",\"" + FIELDS.get(i) + "\":\"" + values.get(i) + "\"")
                        .collect(Collectors.joining("", "{\"time\":" + values.get(0), "}"));
            default -> String.join(",", values);
        };
    }
}
