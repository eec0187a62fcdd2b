package dev.clicksieve.benchmarks.peer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.clicksieve.benchmarks.peer.FlinkBilling.Request;
import dev.clicksieve.benchmarks.tracker.LogFormat;
import dev.clicksieve.benchmarks.workload.Nginx;
import java.net.URLDecoder;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The billing job's fields, list and tables, written by hand and with no validation. It is for one thread. */
final class RequestParser {
    private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");

    private final LogFormat format;
    private final BillingTables tables;
    private final boolean isForJoins;
    private final Map<String, long[]> minutes = new HashMap<>();

    RequestParser(LogFormat format, BillingTables tables) {
        this(format, tables, false);
    }

    RequestParser(LogFormat format, BillingTables tables, boolean isForJoins) {
        this.isForJoins = isForJoins;
        this.format = format;
        this.tables = tables;
    }

    /** Returns null for a line that is skipped or bad. */
    @Nullable
    Request parse(String text) {
        CutLine line = CutLine.of(text, format);
        if (line == null
                || !line.isGet()
                || line.status() > 399
                || line.time().startsWith("soon")
                || "cip".indexOf(line.url().charAt(1)) < 0) {
            return null;
        }
        Request request = new Request();
        request.isClick = line.url().startsWith("/c");
        request.isPurchase = line.url().startsWith("/p");
        setTime(line.time(), request);
        enrich(line, request);
        return request;
    }

    private void enrich(CutLine line, Request request) {
        request.user = parameter(line.url(), "uid=");
        if (request.isPurchase) {
            request.price = BillingTables.centsOf(parameter(line.url(), "value="));
        } else {
            request.impression = isForJoins ? parameter(line.url(), "imp=") : "";
            request.ad = parameter(line.url(), "ad=");
            BillingTables.Ad ad = requireNonNull(tables.ads().get(request.ad));
            request.campaign = ad.campaign();
            request.price = ad.price();
            request.budget = ad.budget();
        }
        long client = Networks.numberOf(line.forwardedFor().equals("-") ? line.peer() : line.forwardedFor());
        request.rule = tables.dataCenters().find(client);
        request.country = request.isClick ? tables.countries().find(client) : "";
    }

    /** Each minute is parsed once. Caddy's seconds since the epoch go by hundreds instead. */
    private void setTime(String time, Request request) {
        int seconds = format == LogFormat.NGINX ? 18 : format == LogFormat.CADDY ? 8 : 17;
        long[] startAndDay = minutes.computeIfAbsent(time.substring(0, seconds), minute -> {
            Instant start = switch (format) {
                case NGINX -> Nginx.TIME.parse(minute + "00" + time.substring(seconds + 2), Instant::from);
                case CADDY -> Instant.ofEpochSecond(Long.parseLong(minute + "00"));
                case JSON, CSV, W3C -> Instant.parse(minute.replace(' ', 'T') + "00Z");
            };
            return new long[] {
                start.getEpochSecond(),
                start.atZone(ZONE).truncatedTo(ChronoUnit.DAYS).toEpochSecond()
            };
        });
        request.second = startAndDay[0] + Integer.parseInt(time, seconds, seconds + 2, 10);
        request.day = startAndDay[1];
    }

    private static String parameter(String url, String name) {
        int start = url.indexOf(name);
        while (start > 3 && url.charAt(start - 1) != '&') {
            start = url.indexOf(name, start + 1);
        }
        int end = url.indexOf('&', start);
        String value = url.substring(start + name.length(), end < 0 ? url.length() : end);
        return value.indexOf('%') < 0 ? value : URLDecoder.decode(value, UTF_8);
    }
}
