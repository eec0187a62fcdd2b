package dev.clicksieve.engine.join;

import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.domain.join.Partner;
import dev.clicksieve.domain.join.Partners;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** What one join has found in one shard, and what that adds to the commit. */
public final class PartnerResult implements Serializable {
    final List<LimitSnapshot.Append> appends = new ArrayList<>();
    final List<Answer> answers = new ArrayList<>();
    final List<Arrival> arrivals = new ArrayList<>();

    /** Each partner of the shard has a number that is less than this above the first. */
    int rows;

    /** The pairing of the question with this index. An unmatched line has none. */
    record Answer(int question, Pairing pairing) implements Serializable {}

    /** A partner that earlier lines have looked for, and where it stands. */
    record Arrival(int part, int row, long order, long tie, HashedKey key, Partner partner, Partners.Awaited awaited)
            implements Serializable {}
}
