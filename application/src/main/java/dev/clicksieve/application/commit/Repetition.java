package dev.clicksieve.application.commit;

import dev.clicksieve.application.limit.Precedents;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.application.order.RoundTicks;
import dev.clicksieve.application.order.Rounds;
import dev.clicksieve.domain.join.Tick;
import java.util.Map;

/** How the run of a recount differs from a first run. It is asked on the driver. */
public interface Repetition {
    Repetition NONE = new Repetition() {};

    /** The order in which the runs took the lines of the last plan. */
    default Rounds rounds() {
        return Rounds.ONE;
    }

    /** The ticks of the last plan, given that of this run. */
    default RoundTicks ticks(Tick own) {
        return RoundTicks.of(own);
    }

    /** What the budgets keep to in these windows, which are given by the limit's name. */
    default Precedents precedentsOf(Map<String, TouchedShards> touched) {
        return Precedents.NONE;
    }

    /** It may leave things out. */
    default BatchCommit commitOf(BatchCommit whole) {
        return whole;
    }
}
