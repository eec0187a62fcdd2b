package dev.clicksieve.benchmarks.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** January's clicks on 20,000 campaigns in five zones, and what one campaign has on one of its own days. */
public final class MonthOfClicks {
    public static final String CAMPAIGN = "c7";
    public static final String DAY = "2024-01-15";

    /** The lines go to Parquet, with twelve fields each. */
    public static final String PIPELINE = """
            name: bench
            source: {files: logs}
            format: {type: csv, fields: [time, user, address, page, ad_id, country]}
            time: {field: time, zone: Europe/Berlin}
            tables:
              ad: {field: ad_id, file: ads.csv, key: id}
            blacklists:
              abroad: {field: country, values: [c0]}
            counts:
              report:
                by: [ad.campaign]
                window: 1d
                zone: ad.zone
                measures:
                  gross: {of: [counted, blocked]}
                  invalid: {of: [blocked]}
                  spend: {sum: ad.cpc}
                  people: {distinct: user}
                  average: {ratio: [spend, clicks]}
            output: {files: out, format: parquet}
            state: state
            """;

    private static final int CAMPAIGNS = 20_000;
    private static final int DAYS = 31;
    private static final long START = Instant.parse("2024-01-01T00:00:00Z").toEpochMilli();
    private static final long DAY_MILLIS = 86_400_000;
    private static final List<String> ZONES =
            List.of("Europe/Berlin", "Asia/Kolkata", "America/Los_Angeles", "Pacific/Auckland", "America/Sao_Paulo");

    private final SplittableRandom random;
    private long clicksOfTheDay;

    public MonthOfClicks(long seed) {
        this.random = new SplittableRandom(seed);
    }

    /** Writes the table, and a log for each day. */
    public void writeTo(Path folder, long lines) throws IOException {
        Workload.write(
                folder.resolve("ads.csv"),
                Stream.concat(
                        Stream.of("id,campaign,advertiser,zone,cpc,currency"),
                        IntStream.range(0, CAMPAIGNS)
                                .mapToObj(ad -> ad + ",c" + ad + ",a" + ad / 10 + "," + zoneOf(ad) + ",0."
                                        + (10 + ad % 90) + ",EUR")));
        Path logs = Files.createDirectories(folder.resolve("logs"));
        long perDay = lines / DAYS;
        for (int day = 0; day < DAYS; day++) {
            long start = START + day * DAY_MILLIS;
            Workload.write(
                    logs.resolve("clicks.log-" + (20_240_101 + day)),
                    LongStream.range(0, perDay).mapToObj(line -> lineAt(start + line * DAY_MILLIS / perDay)));
        }
    }

    /** The counted and blocked clicks of {@link #CAMPAIGN} on {@link #DAY}. */
    public long clicksOfTheDay() {
        return clicksOfTheDay;
    }

    public String lineAt(long millis) {
        int ad = random.nextInt(CAMPAIGNS);
        if (CAMPAIGN.equals("c" + ad)
                && Instant.ofEpochMilli(millis)
                        .atZone(ZoneId.of(zoneOf(ad)))
                        .toLocalDate()
                        .toString()
                        .equals(DAY)) {
            clicksOfTheDay++;
        }
        long user = random.nextLong(2_000_000);
        return millis + "," + new UUID(user * 0x9E3779B97F4A7C15L, ~user * 0xC2B2AE3D27D4EB4FL) + ",10." + (user >> 16)
                + "." + (user >> 8 & 255) + "." + (user & 255) + ",/articles/" + random.nextInt(100_000) + "," + ad
                + ",c" + user % 50;
    }

    private static String zoneOf(int ad) {
        return ZONES.get(ad % ZONES.size());
    }
}
