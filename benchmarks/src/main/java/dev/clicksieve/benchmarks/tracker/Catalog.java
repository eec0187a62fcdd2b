package dev.clicksieve.benchmarks.tracker;

import dev.clicksieve.benchmarks.workload.Workload;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The ads of a tracker. A fifth of the campaigns run out of budget. All ads of a campaign have one price, so the report
 * is the same in whatever order a peer reads the files.
 */
final class Catalog {
    private static final int ZONES = 50;
    private static final List<BigDecimal> RATES = Stream.of("1 0.8 1.25 0.5 2 0.4 2.5 0.625 1.6 4".split(" ", -1))
            .map(BigDecimal::new)
            .toList();

    private final Tracker.Ads ads;

    /** The share of the traffic that the ads up to each have. */
    private final double[] upTo;

    private final long[] clicksInBudget;

    Catalog(Tracker.Ads ads, long clicks) {
        this.ads = ads;
        this.upTo = IntStream.range(0, ads.count()).mapToDouble(this::weightOf).toArray();
        Arrays.parallelPrefix(upTo, Double::sum);
        double total = upTo[upTo.length - 1];
        Arrays.setAll(upTo, ad -> upTo[ad] / total);
        double[] expected = new double[ads.campaigns()];
        IntStream.range(0, ads.count()).forEach(ad -> expected[campaignOf(ad)] += clicks * weightOf(ad) / total);
        this.clicksInBudget = IntStream.range(0, ads.campaigns())
                .mapToLong(id -> id % 5 == 4 ? 1 + (long) (expected[id] / 2) : 20 + (long) (2 * expected[id]))
                .toArray();
    }

    void writeTo(Path folder) throws IOException {
        Stream<String> rows = IntStream.range(0, ads.count()).mapToObj(ad -> {
            int campaign = campaignOf(ad);
            return ad + ",c" + campaign + "," + BigDecimal.valueOf(centsOf(campaign), 2) + ","
                    + BigDecimal.valueOf(centsOf(campaign) * clicksInBudget[campaign], 2);
        });
        Workload.write(folder.resolve("ads.csv"), Stream.concat(Stream.of("id,campaign,cpc,budget"), rows));
    }

    /**
     * Writes ten prices for each ad, which start at different hours of the log, and an account in one of 50 zones for
     * each campaign. A price is in the micros of some currency, and its rate makes it the usual one.
     */
    void writeDatedTo(Path folder) throws IOException {
        Stream<String> rows = IntStream.range(0, ads.count())
                .boxed()
                .flatMap(ad -> IntStream.range(0, RATES.size()).mapToObj(nth -> datedRow(ad, nth)));
        Workload.write(
                folder.resolve("prices.csv"),
                Stream.concat(Stream.of("id,since,campaign,micros,rate,cpm,budget"), rows));
        List<String> zones = ZoneId.getAvailableZoneIds().stream()
                .filter(id -> id.matches("(Africa|America|Asia|Australia|Europe|Pacific)/.*"))
                .sorted()
                .toList();
        Stream<String> accounts = IntStream.range(0, ads.campaigns())
                .mapToObj(id -> "c" + id + "," + zones.get(id % ZONES * zones.size() / ZONES));
        Workload.write(folder.resolve("accounts.csv"), Stream.concat(Stream.of("id,zone"), accounts));
    }

    private String datedRow(int ad, int nth) {
        int campaign = campaignOf(ad);
        BigDecimal rate = RATES.get(nth);
        return String.join(
                ",",
                String.valueOf(ad),
                nth == 0
                        ? ""
                        : Instant.ofEpochSecond(TrackerLogs.DAY + (5 + nth) * 3600L + ad % 120 * 60L)
                                .toString(),
                "c" + campaign,
                BigDecimal.valueOf(centsOf(campaign) * 10_000).divide(rate).toPlainString(),
                rate.toPlainString(),
                BigDecimal.valueOf(100 + campaign % 90 + nth, 2).toPlainString(),
                BigDecimal.valueOf(centsOf(campaign) * clicksInBudget[campaign], 2)
                        .toPlainString());
    }

    int draw(SplittableRandom random) {
        int found = Arrays.binarySearch(upTo, random.nextDouble());
        return found < 0 ? -found - 1 : found;
    }

    int campaigns() {
        return ads.campaigns();
    }

    int campaignOf(int ad) {
        return ad % ads.campaigns();
    }

    /** The price of a click. */
    long centsOf(int campaign) {
        return 5L + campaign * 7L % 200;
    }

    long clicksInBudgetOf(int campaign) {
        return clicksInBudget[campaign];
    }

    private double weightOf(int ad) {
        return ads.isZipf() ? 1.0 / (ad + 1) : 1;
    }
}
