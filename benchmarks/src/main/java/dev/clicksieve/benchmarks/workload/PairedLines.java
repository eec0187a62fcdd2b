package dev.clicksieve.benchmarks.workload;

import com.google.common.base.Preconditions;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.LongStream;

/** Short lines for one join alone. The generator knows each click's impression, and so the sum of their delays. */
public final class PairedLines {
    private static final long FIRST_MILLIS = 1_700_000_000_000L;
    private static final long MILLIS = 16 * 3_600_000L;

    /** A click names one of so many lines before it, if it goes by an id. */
    private static final int REACH = 1_000_000;

    private static final String PIPELINE = """
            name: bench
            source: {files: logs}
            format: {type: csv, fields: [time, event, key]}
            time: {field: time}
            joins:
              shown: {only: {event: [c]}, to: {event: [i]}, by: [key], within: 1d%s}
            counts:
              delays: {only: {event: [c]}, by: [], sum: shown._delay}
            store: redis://127.0.0.1:%d
            state: state/%s
            """;

    private final SplittableRandom random = new SplittableRandom(1);
    private final long lines;
    private final int clickEvery;

    /** The time of each key's last impression. There are none if each impression has an id of its own. */
    private final long[] shownAt;

    private long delays;

    private PairedLines(long lines, int clickEvery, int keys) {
        this.lines = lines;
        this.clickEvery = clickEvery;
        this.shownAt = new long[keys];
    }

    /** So many impressions, each with its own id, and a click for every hundred. */
    public static PairedLines byId(long impressions) {
        return new PairedLines(impressions + impressions / 100, 101, 0);
    }

    /** Every tenth line is a click, which picks the last impression of one of so many keys. */
    public static PairedLines byKey(long lines, int keys) {
        return new PairedLines(lines, 10, keys);
    }

    public String pipeline(BenchRedis redis) {
        return PIPELINE.formatted(shownAt.length == 0 ? "" : ", pick: last", redis.port(), UUID.randomUUID());
    }

    /** Writes the one file of the folder {@code logs}. No two lines have the same time, if there are under 57 million. */
    public PairedLines writeTo(Path folder) throws IOException {
        Workload.write(
                Files.createDirectories(folder.resolve("logs")).resolve("pairs.log"),
                LongStream.range(0, lines).mapToObj(this::line));
        return this;
    }

    /** Throws unless every click has found its own impression. */
    public void requireExact(BenchRedis redis) {
        BigDecimal found = new BigDecimal(redis.ask("HVALS", BenchRedis.KEYS + "sum:delays"));
        Preconditions.checkState(found.compareTo(BigDecimal.valueOf(delays, 3)) == 0, "the delays are wrong");
    }

    private String line(long number) {
        String key = shownAt.length == 0 ? idAt(number) : keyAt(number);
        return timeOf(number) + (isClick(number) ? ",c," : ",i,") + key;
    }

    private String idAt(long number) {
        long impression = number;
        while (isClick(impression)) {
            impression = number - random.nextLong(Math.min(number, REACH) + 1);
        }
        delays += timeOf(number) - timeOf(impression);
        return HexFormat.of().toHexDigits((impression + 1) * 0x9E3779B97F4A7C15L);
    }

    private String keyAt(long number) {
        int key = random.nextInt(shownAt.length);
        if (!isClick(number)) {
            shownAt[key] = timeOf(number);
        } else if (shownAt[key] > 0) {
            delays += timeOf(number) - shownAt[key];
        }
        return HexFormat.of().toHexDigits(key + 1);
    }

    private boolean isClick(long number) {
        return number % clickEvery == clickEvery - 1;
    }

    private long timeOf(long number) {
        return FIRST_MILLIS + number * MILLIS / lines;
    }
}
