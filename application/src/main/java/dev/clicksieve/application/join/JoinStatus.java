package dev.clicksieve.application.join;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.expectation.Expectation;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** How one join is doing. */
@Api
public record JoinStatus(String name, Outcomes outcomes, Waits waits, Samples samples) {
    /**
     * What the join has decided.
     *
     * @param unchecked those of the unmatched lines that have passed because the join had not seen a whole {@code within}
     * @param withoutId those of the unmatched lines that had nothing to look for, and so did not wait
     * @param latePartners those that came after a line which they fit had gone on
     * @param neededWaitMillis the wait with which all those lines would have had them
     */
    public record Outcomes(
            long matched, long unmatched, long unchecked, long withoutId, long latePartners, long neededWaitMillis) {
        public static final Outcomes NONE = new Outcomes(0, 0, 0, 0, 0, 0);

        public static Outcomes ofLatePartner(long neededWaitMillis) {
            return new Outcomes(0, 0, 0, 0, 1, neededWaitMillis);
        }

        public Outcomes plus(Outcomes other) {
            return new Outcomes(
                    matched + other.matched,
                    unmatched + other.unmatched,
                    unchecked + other.unchecked,
                    withoutId + other.withoutId,
                    latePartners + other.latePartners,
                    Math.max(neededWaitMillis, other.neededWaitMillis));
        }
    }

    /**
     * The lines that wait. Times are in epoch milliseconds.
     *
     * @param since when the one was read that has waited longest
     * @param earliest the earliest of their own times
     */
    public record Waits(long lines, long since, long earliest) {
        public static final Waits NONE = new Waits(0, 0, Long.MAX_VALUE);

        public Duration oldestAt(Instant now) {
            return Duration.ofMillis(lines == 0 ? 0 : Math.max(0, now.toEpochMilli() - since));
        }
    }

    /** A recent key of a line and one of a partner, in words. Each is empty text until there has been one. */
    public record Samples(String mine, String theirs) implements Serializable {
        public static final Samples NONE = new Samples("", "");

        public Samples or(Samples other) {
            return new Samples(mine.isEmpty() ? other.mine : mine, theirs.isEmpty() ? other.theirs : theirs);
        }
    }

    public static JoinStatus ofNew(String name) {
        return new JoinStatus(name, Outcomes.NONE, Waits.NONE, Samples.NONE);
    }

    /** Says that the join has never matched, once that is unlikely to be chance. A late partner shows that it can. */
    public Optional<String> notice() {
        // Lines without an id fail at once, and say nothing of those that still wait.
        long failures = outcomes.unmatched - outcomes.unchecked - (waits.lines > 0 ? outcomes.withoutId : 0);
        if (outcomes.matched > 0 || outcomes.latePartners > 0 || failures < Expectation.FEWEST_FAILURES) {
            return Optional.empty();
        }
        return Optional.of(
                "join " + name + " has found no partner for any of " + SafeText.number(outcomes.unmatched) + " lines; "
                        + (samples.mine.isEmpty()
                                ? "none of them has an id in each field of by"
                                : "one line has " + samples.mine)
                        + (samples.theirs.isEmpty()
                                ? ", and it has read no partner at all"
                                : ", and one partner has " + samples.theirs)
                        + "; check its by, to and within");
    }

    public Map<String, Object> json(Instant now) {
        return Json.object(
                "matched", outcomes.matched,
                "unmatched", outcomes.unmatched,
                "waiting", waits.lines,
                "oldest_wait_seconds", waits.oldestAt(now).toSeconds(),
                "late_partners", outcomes.latePartners);
    }
}
