package dev.clicksieve.launcher.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Made-up ad clicks: steady traffic, a surge every forty seconds, a new spammer every thirty, and a few broken lines.
 */
public final class Traffic implements Runnable {
    private static final int TICK_MILLIS = 50;
    private static final int LINES_PER_TICK = 40;
    private static final List<String> PROVINCES = List.of("广东", "浙江", "江苏", "北京", "上海", "四川", "湖北", "福建");
    private static final int ADS = 8;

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
            String line = line(random.nextInt(10) < 8 ? "click" : "view", user(), 1 + skewed(ADS));
            lines.add(random.nextInt(400) > 0 ? line : broken(line));
        }
        for (int i = 0; i < 4 && second % 30 > 2 && second % 30 < 9; i++) {
            lines.add(line("click", "spammer-" + (1 + (int) second / 30), 5));
        }
        return lines;
    }

    private String line(String event, String user, int ad) {
        return System.currentTimeMillis() + "," + event + "," + user + "," + PROVINCES.get(skewed(PROVINCES.size()))
                + "," + ad + ",0." + (10 + random.nextInt(80));
    }

    private String user() {
        int draw = random.nextInt(100);
        return draw < 4
                ? "bot-" + (1 + draw % 3)
                : draw < 6 ? "test-" + random.nextInt(5000) : "user-" + random.nextInt(200_000);
    }

    private String broken(String line) {
        return switch (random.nextInt(3)) {
            case 0 -> line.substring(0, line.lastIndexOf(','));
            case 1 -> line.replaceFirst("\\d+", "yesterday");
            default -> line.replaceFirst("[^,]*$", "free");
        };
    }

    private int skewed(int choices) {
        return (int) (Math.pow(random.nextDouble(), 1.8) * choices);
    }
}
