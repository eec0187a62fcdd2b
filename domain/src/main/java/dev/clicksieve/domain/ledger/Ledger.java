package dev.clicksieve.domain.ledger;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.text.SafeText;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What became of the lines read: {@code read = counted + skipped + blocked + rejected + waiting}.
 *
 * @param blocked by blacklist or limit
 * @param rejected by {@link Reason#label() reason}
 * @param observed by blacklist or limit: clicks that it would have blocked, and that went on
 * @param expired by count: clicks that were too old for its {@code keep}
 * @param unsummed by count: clicks whose value its sum could not add
 * @param waiting the lines that wait for a partner in a join
 */
@Api
public record Ledger(
        long read,
        long counted,
        long skipped,
        Map<String, Long> blocked,
        Map<String, Long> rejected,
        Map<String, Long> observed,
        Map<String, Long> expired,
        Map<String, Long> unsummed,
        long waiting)
        implements Serializable {
    public static final Ledger EMPTY = new Ledger(0, 0, 0, Map.of(), Map.of(), Map.of(), Map.of(), Map.of());

    public Ledger {
        blocked = sorted(blocked);
        rejected = sorted(rejected);
        observed = sorted(observed);
        expired = sorted(expired);
        unsummed = sorted(unsummed);
    }

    /** Makes a ledger in which no line waits. */
    public Ledger(
            long read,
            long counted,
            long skipped,
            Map<String, Long> blocked,
            Map<String, Long> rejected,
            Map<String, Long> observed,
            Map<String, Long> expired,
            Map<String, Long> unsummed) {
        this(read, counted, skipped, blocked, rejected, observed, expired, unsummed, 0);
    }

    public static Ledger ofExpired(Map<String, Long> expired) {
        return new Ledger(0, 0, 0, Map.of(), Map.of(), Map.of(), expired, Map.of());
    }

    public Ledger plus(Ledger other) {
        return plus(other, 1);
    }

    /** What was added to an earlier ledger to make this one. */
    public Ledger since(Ledger earlier) {
        return plus(earlier, -1);
    }

    /** The same fates for lines that were read earlier, and have waited since. */
    public Ledger afterWaiting() {
        return new Ledger(0, counted, skipped, blocked, rejected, observed, expired, unsummed, waiting - read);
    }

    public long allBlocked() {
        return total(blocked);
    }

    public long allRejected() {
        return total(rejected);
    }

    public boolean balances() {
        return read == counted + skipped + allBlocked() + allRejected() + waiting;
    }

    /** Whether one line in ten or more was rejected, and more than a handful. */
    public boolean hasManyRejected() {
        return allRejected() > 5 && allRejected() * 10 >= read && allRejected() <= read;
    }

    /** Whether nine lines in ten or more were rejected, which points at the format rather than at the lines. */
    public boolean isMostlyRejected() {
        return read > 0 && allRejected() * 10 >= read * 9;
    }

    /**
     * The warning for a ledger with many rejected lines. It names the commonest reason, with an example from the latest
     * rejects.
     */
    public String alarm(List<Reject> latest) {
        String reason = rejected.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse("");
        return "WARNING: " + SafeText.number(allRejected()) + " of " + SafeText.number(read)
                + " lines were rejected, most as " + reason
                + latest.stream()
                        .filter(reject -> reject.reason().equals(reason))
                        .findFirst()
                        .map(reject -> ", for example " + reject.where() + " (" + reject.detail() + "): "
                                + SafeText.excerpt(reject.line(), 120))
                        .orElse("");
    }

    private Ledger plus(Ledger other, int sign) {
        return new Ledger(
                read + sign * other.read,
                counted + sign * other.counted,
                skipped + sign * other.skipped,
                sum(blocked, other.blocked, sign),
                sum(rejected, other.rejected, sign),
                sum(observed, other.observed, sign),
                sum(expired, other.expired, sign),
                sum(unsummed, other.unsummed, sign),
                waiting + sign * other.waiting);
    }

    private static long total(Map<String, Long> byName) {
        return byName.values().stream().mapToLong(Long::longValue).sum();
    }

    private static Map<String, Long> sum(Map<String, Long> some, Map<String, Long> others, int sign) {
        Map<String, Long> sum = new TreeMap<>(some);
        others.forEach((name, lines) -> sum.merge(name, sign * lines, Long::sum));
        return sum;
    }

    private static Map<String, Long> sorted(Map<String, Long> byName) {
        Map<String, Long> sorted = new TreeMap<>(byName);
        sorted.values().removeIf(lines -> lines == 0);
        return Collections.unmodifiableMap(sorted);
    }
}
