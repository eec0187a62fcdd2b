package dev.clicksieve.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.domain.ledger.Ledger;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The right answers of {@link Billing}, worked out one line at a time. */
final class BillingModel {
    /** The campaign, price and budget of each ad. Ad 5 is not in the table. */
    static final Map<String, List<String>> ADS = new TreeMap<>(Map.of(
            "0",
            List.of("winter", "0.40", "25"),
            "1",
            List.of("winter", "0.15", "25"),
            "2",
            List.of("spring", "0.333", "900.50"),
            "3",
            List.of("brand", "1", ""),
            "4",
            List.of("paused", "0.10", "0")));

    private static final Pattern LINE = Pattern.compile(
            "(\\S+) - - \\[(.+)] \"GET (/\\w+).*ad=(\\d)(?:&uid=(\\w+))? HTTP/1.1\" (\\d+) .* \"([^\"]+)\"");

    private final Map<String, Long> ledger = new TreeMap<>();
    private final Map<String, NavigableSet<Long>> passedTimes = new HashMap<>();
    private final Map<String, Totals> report = new TreeMap<>();
    private final Map<String, Long> why = new TreeMap<>();
    private final Map<String, String> events = new LinkedHashMap<>();

    private static final class Totals {
        final Set<String> people = new HashSet<>();
        long impressions;
        long net;
        long invalid;
        BigDecimal spend = BigDecimal.ZERO;
    }

    BillingModel(List<String> lines) {
        lines.forEach(line -> ledger.merge(fateOf(line), 1L, Long::sum));
    }

    void requireEqual(Results results) {
        Ledger found = results.status().ledger();
        Map<String, Long> flat = new TreeMap<>(Map.of("counted", found.counted(), "skipped", found.skipped()));
        Stream.of(found.blocked(), found.rejected(), found.unsummed()).forEach(flat::putAll);
        flat.values().removeIf(lines -> lines == 0);
        assertThat(flat).isEqualTo(ledger);

        Map<String, String> expected = new TreeMap<>();
        report.forEach((cell, row) -> expected.put(
                cell,
                List.of(
                                row.impressions + row.net,
                                row.impressions,
                                row.net + row.invalid,
                                row.invalid,
                                row.net,
                                row.spend,
                                row.people.size(),
                                row.impressions == 0 ? "none" : (double) row.net / (double) row.impressions)
                        .toString()));
        assertThat(results.rows("report").stream()
                        .collect(Collectors.toMap(
                                row -> row.window().orElseThrow().toLocalDate() + " "
                                        + row.key().get("ad.campaign"),
                                row -> Stream.concat(
                                                Stream.of(row.clicks()),
                                                row.measures().values().stream()
                                                        .map(value -> value.map(Object::toString)
                                                                .orElse("none")))
                                        .toList()
                                        .toString())))
                .isEqualTo(expected);
        assertThat(results.rows("why").stream()
                        .collect(Collectors.toMap(
                                row -> row.window().orElseThrow().toLocalDate() + " "
                                        + row.key().values(),
                                Row::clicks)))
                .isEqualTo(why);
        assertThat(results.events())
                .map(event -> event.key() + " " + event.time().toInstant())
                .containsExactlyElementsOf(events.values());
    }

    private String fateOf(String line) {
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()) {
            return "malformed";
        } else if (!parts.group(3).matches("/[ci]") || parts.group(6).equals("404")) {
            return "skipped";
        }
        ZonedDateTime time = Instant.from(Billing.TIME.parse(parts.group(2))).atZone(Billing.ZONE);
        String client = parts.group(7).equals("-") ? parts.group(1) : parts.group(7);
        String uid = Objects.toString(parts.group(5), "");
        List<String> ad = ADS.getOrDefault(parts.group(4), List.of("unknown", "", ""));
        boolean isClick = parts.group(3).equals("/c");
        String cell = time.toLocalDate() + " " + ad.get(0);
        String rule = client.matches("192\\.0\\.2\\..*|8\\.8\\.8\\.(\\d|1[0-5])")
                ? "datacenter"
                : !isClick
                        ? ""
                        : isRepeat(uid, parts.group(4), time.toEpochSecond())
                                ? "double-click"
                                : isOverBudget(cell, ad, time) ? "budget" : "";
        if (rule.isEmpty()) {
            count(report.computeIfAbsent(cell, unused -> new Totals()), isClick, uid, ad.get(1));
        } else if (isClick) {
            report.computeIfAbsent(cell, unused -> new Totals()).invalid++;
            String country = client.startsWith("8.") ? "US" : client.startsWith("193.") ? "DE" : "unknown";
            why.merge(time.toLocalDate().withDayOfMonth(1) + " " + List.of(ad.get(0), country, rule), 1L, Long::sum);
        }
        return rule.isEmpty() ? "counted" : rule;
    }

    private boolean isRepeat(String uid, String ad, long time) {
        NavigableSet<Long> passed = passedTimes.computeIfAbsent(uid + " " + ad, unused -> new TreeSet<>());
        return !uid.isEmpty()
                && !(passed.subSet(time - 10, false, time + 10, false).isEmpty() && passed.add(time));
    }

    private boolean isOverBudget(String cell, List<String> ad, ZonedDateTime time) {
        boolean isOver = !ad.get(2).isEmpty()
                && report.getOrDefault(cell, new Totals())
                                .spend
                                .add(new BigDecimal(ad.get(1)))
                                .compareTo(new BigDecimal(ad.get(2)))
                        > 0;
        if (isOver) {
            events.putIfAbsent(cell, ad.get(0) + " " + time.toInstant());
        }
        return isOver;
    }

    private void count(Totals row, boolean isClick, String uid, String price) {
        Stream.of(uid).filter(known -> !known.isEmpty()).forEach(row.people::add);
        row.impressions += isClick ? 0 : 1;
        row.net += isClick ? 1 : 0;
        if (isClick && price.isEmpty()) {
            ledger.merge("report", 1L, Long::sum);
        } else if (isClick) {
            row.spend = row.spend.add(new BigDecimal(price));
        }
    }
}
