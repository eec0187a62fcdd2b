package dev.clicksieve.benchmarks.tracker;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;

/**
 * One member of the family: what a tracker's logs look like.
 *
 * @param servers how many logs overlap in time; a single server's log is written as twenty files in a row
 */
public record Tracker(Lines lines, Ads ads, Clients clients, int servers) {
    /** Lines of about 330 bytes. */
    public static final Tracker USUAL = new Tracker(
            new Lines(LogFormat.NGINX, Packing.NONE, 6, 0),
            new Ads(20_000, 2000, true),
            new Clients(2_000_000, Ids.UUID, 10, 2, 100_000),
            1);

    /** The low end of each range. */
    static final Tracker LIGHTEST = new Tracker(
            new Lines(LogFormat.NGINX, Packing.NONE, 2, 0),
            new Ads(100, 10, false),
            new Clients(2_000_000, Ids.SHORT, 0, 0, 4000),
            1);

    /** The high end of each range. */
    static final Tracker HEAVIEST = new Tracker(
            new Lines(LogFormat.NGINX, Packing.NONE, 12, 5),
            new Ads(200_000, 20_000, true),
            new Clients(2_000_000, Ids.CHINESE, 33, 2, 500_000),
            16);

    /** Two parameters make lines of about 150 bytes. Twelve make about 600, and come in changing order with escapes */
    public record Lines(LogFormat format, Packing packing, int parameters, int badPercent) {}

    /** By Zipf's law, the n-th ad has one n-th of the first one's traffic. Otherwise all have the same. */
    public record Ads(int count, int campaigns, boolean isZipf) {}

    public record Clients(int users, Ids ids, int ipv6Percent, int proxyHops, int geoRanges) {
        Clients named(Ids others) {
            return new Clients(users, others, ipv6Percent, proxyHops, geoRanges);
        }
    }

    /** How a user's id is spelled. */
    public enum Ids {
        SHORT,
        UUID,
        CHINESE
    }

    /** The usual member, both ends, and members that draw each property on its own. All are nginx logs. */
    public static List<Tracker> family(long seed, int drawn) {
        SplittableRandom random = new SplittableRandom(seed);
        List<Tracker> family = new ArrayList<>(List.of(USUAL, LIGHTEST, HEAVIEST));
        List<Tracker> ends = List.copyOf(family);
        for (int member = 0; member < drawn; member++) {
            Tracker[] of = random.ints(6, 0, ends.size()).mapToObj(ends::get).toArray(Tracker[]::new);
            family.add(new Tracker(
                    new Lines(LogFormat.NGINX, Packing.NONE, of[0].lines.parameters, of[1].lines.badPercent),
                    of[2].ads,
                    of[3].clients.named(of[4].clients.ids),
                    of[5].servers));
        }
        return family;
    }

    public Tracker writtenAs(LogFormat format, Packing packing) {
        return new Tracker(new Lines(format, packing, lines.parameters, lines.badPercent), ads, clients, servers);
    }

    public Tracker withBadLines(int percent) {
        return new Tracker(new Lines(lines.format, lines.packing, lines.parameters, percent), ads, clients, servers);
    }

    public Tracker with(Ads others) {
        return new Tracker(lines, others, clients, servers);
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%s%s, %d parameters, %d%% bad; %,d ads in %,d campaigns; %s ids, %d%% IPv6, %d hops, %,d ranges; %d logs",
                lines.format,
                lines.packing == Packing.NONE ? "" : " in " + lines.packing,
                lines.parameters,
                lines.badPercent,
                ads.count,
                ads.campaigns,
                clients.ids,
                clients.ipv6Percent,
                clients.proxyHops,
                clients.geoRanges,
                servers);
    }
}
