package dev.clicksieve.application.order;

import dev.clicksieve.domain.join.Tick;
import dev.clicksieve.domain.time.TimeSpan;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The lines of one commit, as the store records them. A recount merges each round on its own, and so repeats the order of the runs. It needs no line beyond the round: a line that went early because of the next one's time is the last of its commit.
 *
 * @param reaches in the order in which the logs were planned
 * @param times those of the clicks
 * @param settling is null unless the pipeline has joins
 */
public record Round(
        List<Reach> reaches, TimeSpan times, @Nullable Settling settling) {
    public static final Round NONE = new Round(List.of(), TimeSpan.NONE);

    public Round(List<Reach> reaches, TimeSpan times) {
        this(reaches, times, null);
    }

    /**
     * What has decided which waiting lines went on in a round.
     *
     * @param lastMillis the time by which its last line was sorted, which may be that of a line beyond the round
     */
    public record Settling(Tick tick, long lastMillis) implements Serializable {
        public static final long NO_LAST_LINE = Long.MAX_VALUE;
    }

    /** The lines of one log. */
    public record Reach(String log, long from, long to) {
        /** The lines of both, and all between them. */
        public Reach plus(Reach later) {
            return new Reach(log, Math.min(from, later.from), Math.max(to, later.to));
        }
    }

    /** A round and its place in the record. */
    public record Numbered(long number, Round round) {
        /** The number of the round that stands for all lines before the record, and so comes first. */
        public static final long UNRECORDED = -1;
    }

    /** One round of the lines of several, whose logs are then merged as if all had been there from the start. */
    public static Round fuse(Iterable<Round> rounds) {
        Map<String, Reach> byLog = new LinkedHashMap<>();
        TimeSpan times = TimeSpan.NONE;
        Settling last = null;
        for (Round round : rounds) {
            round.reaches.forEach(reach -> byLog.merge(reach.log, reach, Reach::plus));
            times = times.extendedTo(round.times);
            last = round.settling;
        }
        return new Round(List.copyOf(byLog.values()), times, last);
    }

    /** The same lines, as a drain at this time would take them. */
    public Round drainedAt(long now) {
        if (settling == null) {
            return this;
        }
        Tick.Logs logs = settling.tick.logs() == Tick.Logs.DOWN ? Tick.Logs.BEHIND : settling.tick.logs();
        return with(new Settling(new Tick(now, true, logs), Settling.NO_LAST_LINE));
    }

    public Round with(Settling value) {
        return new Round(reaches, times, value);
    }

    /** Whether fusing the two changes no order, because they have just one log between them, and no joins. */
    public boolean isContinuedBy(Round later) {
        return settling == null
                && later.settling == null
                && reaches.size() == 1
                && later.reaches.size() == 1
                && reaches.get(0).log.equals(later.reaches.get(0).log);
    }
}
