package dev.clicksieve.benchmarks.tracker;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/**
 * Makes a tracker's lines, and adds each to the report of its day. A fifth are clicks, of which one in twenty is
 * repeated at once. One request in a hundred has failed or is no {@code GET}.
 */
final class Traffic {
    private static final String AGENT =
            "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.";

    /** A user who has clicked less than this many seconds ago only repeats that click, so no click is near two others. */
    static final int CLICK_PAUSE = 30;

    private final Tracker tracker;
    private final Catalog catalog;
    private final Audience audience;
    private final SplittableRandom random;
    private final Random shuffler;
    private final long[] clickedAt;
    private int user;
    private int ad;
    private boolean mayRepeat;
    private long spelledSecond;
    private String spelledTime = "";

    Traffic(Tracker tracker, Catalog catalog, Audience audience, long seed) {
        this.tracker = tracker;
        this.catalog = catalog;
        this.audience = audience;
        this.random = new SplittableRandom(seed);
        this.shuffler = new Random(seed);
        this.clickedAt = new long[tracker.clients().users()];
    }

    String next(long second, Report report) {
        boolean isRepeat = mayRepeat && second - clickedAt[user] < 5 && random.nextInt(20) == 0;
        if (!isRepeat) {
            user = random.nextInt(clickedAt.length);
            ad = catalog.draw(random);
        }
        boolean isClick = isRepeat || (random.nextInt(5) == 0 && second - clickedAt[user] >= CLICK_PAUSE);
        boolean isBad = random.nextInt(100) < tracker.lines().badPercent();
        int oddity = random.nextInt(200);
        boolean counts = !isBad && oddity > 1;
        boolean isValid = !isRepeat && !audience.isInDataCenter(user);
        if (counts && isValid) {
            report.addValid(catalog.campaignOf(ad), user, isClick);
        } else if (counts && isClick) {
            report.addInvalidClick(catalog.campaignOf(ad));
        }
        mayRepeat = counts && isClick && !isRepeat;
        clickedAt[user] = isClick ? second : clickedAt[user];
        Request.Target target = new Request.Target(oddity == 0 ? "HEAD" : "GET", isClick ? "/c" : "/i", query());
        return lineOf(second, target, oddity == 1 ? 404 : isClick ? 302 : 204, isBad);
    }

    /** A bad line has no readable time, or is cut short in its URL. */
    private String lineOf(long second, Request.Target target, int status, boolean isBad) {
        LogFormat format = tracker.lines().format();
        boolean isCutShort = isBad && random.nextBoolean();
        boolean isProxied = tracker.clients().proxyHops() > 0;
        boolean isShort = tracker.lines().parameters() <= 2;
        String line = format.lineOf(new Request(
                isBad && !isCutShort ? "soon" : timeOf(second),
                isProxied ? "10.0.0." + random.nextInt(8) : audience.addressOf(user),
                isProxied ? audience.addressOf(user) + ", 10.1.0." + random.nextInt(8) : "-",
                target,
                status,
                isShort ? "-" : "https://s" + user % 500 + ".example/news",
                isShort ? "Mozilla/5.0 (Linux; Android 14) AdKit/" + user % 20 : agent()));
        return isCutShort ? line.substring(0, line.indexOf("ad=") + 3) : line;
    }

    private String agent() {
        boolean hasQuotes = tracker.lines().parameters() > 6 && user % 10 == 0;
        return agentOf(user) + (hasQuotes ? " \"InApp\"" : "");
    }

    static String agentOf(int user) {
        return AGENT + user % 2000 + ".0 Safari/537.36";
    }

    private String query() {
        List<String> parameters = new ArrayList<>(List.of("ad=" + ad, "uid=" + audience.idOf(user)));
        if (tracker.lines().parameters() > 2) {
            parameters.add("pub=p" + user % 500);
            parameters.add("slot=" + random.nextInt(20));
            parameters.add("cb=" + random.nextLong(1L << 40));
            parameters.add("size=300x250");
        }
        if (tracker.lines().parameters() > 6) {
            parameters.add("page=https%3A%2F%2Fs" + user % 500 + ".example%2Fnews%2F" + random.nextInt() + "%3Fp%3D2");
            parameters.add("kw=running+shoes%2C+trail+shoes%2C+%E8%B7%91%E9%9E%8B");
            parameters.add("imp=" + Long.toHexString(random.nextLong()) + Long.toHexString(random.nextLong()));
            parameters.add("consent=CPz" + Long.toString(random.nextLong() >>> 1, 36) + "AcABBENDYCsAP_AAH_AAAAAJ");
            parameters.add("adunit=%2F6355419%2FTravel%2FEurope%2FFrance");
            parameters.add("tz=Europe%2FBerlin");
            Collections.shuffle(parameters, shuffler);
        }
        return String.join("&", parameters);
    }

    private String timeOf(long second) {
        if (second != spelledSecond) {
            spelledSecond = second;
            spelledTime = tracker.lines().format().timeOf(second);
        }
        return spelledTime;
    }
}
