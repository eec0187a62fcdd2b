package dev.clicksieve.launcher.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A made-up tracker log: steady impressions, clicks and purchases, a surge every forty seconds, a new bot's burst every
 * thirty, and a few broken lines.
 */
public final class Traffic implements Runnable {
    private static final int TICK_MILLIS = 50;
    private static final int LINES_PER_TICK = 40;
    private static final int ADS = 6;
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private final int port;
    private final SplittableRandom random = new SplittableRandom(1);
    private final AtomicLong sent = new AtomicLong();
    private volatile boolean stopping;
    private volatile boolean stopped;

    public Traffic(int port) {
        this.port = port;
    }

    /** Stops sending, and says whether this many lines are all that were sent. */
    public boolean endsWith(long lines) {
        stopping = true;
        return stopped && lines >= sent.get();
    }

    @Override
    public void run() {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            for (long tick = 0; !stopping; tick++) {
                List<String> lines = linesAt(tick * TICK_MILLIS / 1000.0);
                socket.getOutputStream().write((String.join("\n", lines) + "\n").getBytes(UTF_8));
                sent.addAndGet(lines.size());
                Thread.sleep(TICK_MILLIS);
            }
        } catch (IOException runHasEnded) {
            // There is nobody left to send to.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            stopped = true;
        }
    }

    private List<String> linesAt(double second) {
        double surge = 1 + 4 * Math.exp(-Math.pow((second % 40 - 12) / 2.5, 2));
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < LINES_PER_TICK * surge * (0.8 + 0.4 * random.nextDouble()); i++) {
            lines.addAll(visit());
        }
        for (int i = 0; i < 4 && second % 30 > 2 && second % 30 < 9; i++) {
            String bot = "2001:db8::" + (1 + (int) second / 30) % 10_000;
            String query = queryOf(4, "bot-" + random.nextInt(1_000_000));
            lines.addAll(List.of(line("/i" + query, bot), line("/c" + query, bot)));
        }
        return lines;
    }

    /**
     * A visitor sees an ad. Some click it, a few of those twice, and a few buy. Others come from a data center, or click an
     * ad that was never shown.
     */
    private List<String> visit() {
        int user = random.nextInt(200_000);
        String query = queryOf(1 + skewed(ADS), "u" + user);
        String client = (user % 25 == 0 ? "192.0.2." : user % 3 == 0 ? "203.0.113." : "198.51.100.") + user / 800;
        String impression = line("/i" + query, client);
        String click = line("/c" + query, client);
        int draw = random.nextInt(1000);
        if (draw < 10) {
            return List.of(impression, click, click);
        } else if (draw < 14) {
            return List.of(impression, click, line("/p?uid=u" + user + "&value=" + (9 + user % 40) + ".90", client));
        } else if (draw < 70) {
            return List.of(impression, click);
        } else if (draw < 75) {
            return List.of(click);
        }
        return List.of(draw < 998 ? impression : impression.substring(0, impression.length() / 2));
    }

    private String queryOf(int ad, String user) {
        return "?ad=" + ad + "&uid=" + user + "&imp=" + Long.toHexString(random.nextLong());
    }

    private static String line(String url, String client) {
        return "10.0.0.2 - - [" + TIME.format(Instant.now()) + "] \"GET " + url
                + " HTTP/1.1\" 200 43 \"https://news.example/\" \"Mozilla/5.0\" \"" + client + "\"";
    }

    private int skewed(int choices) {
        return (int) (Math.pow(random.nextDouble(), 1.8) * choices);
    }
}
