package dev.clicksieve.domain.recount;

import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Windowing;
import java.time.Duration;

/** Some clicks, named by their window times under one rule. That is closer than their click times if its zone is a field. */
record Reach(Windowing rule, TimeSpan windowTimes) {
    static Reach ofWindow(Windowing rule, long start) {
        return new Reach(rule, rule.windows().startingAt(start));
    }

    TimeSpan clickTimes() {
        return rule.clickTimesOf(windowTimes);
    }

    boolean holds(Reach other) {
        return windowTimes.contains(other.under(rule));
    }

    boolean overlaps(Reach other) {
        return windowTimes.overlaps(other.under(rule));
    }

    /** The window times that these clicks can have under another rule. */
    TimeSpan under(Windowing other) {
        return other.windowTimesOf(rule, windowTimes);
    }

    /** These clicks, and those that can directly change what a limit decides about them. A limit that is for ever
     * needs no others, as a recount of a part keeps its decisions. */
    Reach through(Limit limit) {
        if (limit.isForEver()) {
            return this;
        }
        Windowing own = limit.windowing(rule.ofPipeline());
        TimeSpan withBans = limit.bans()
                ? own.windowTimesOf(clickTimes().widened(limit.ban().span(), Duration.ZERO))
                : under(own);
        return new Reach(
                own,
                limit.slides()
                        ? withBans.widened(limit.per(), limit.per())
                        : own.windows().around(withBans));
    }
}
