package dev.clicksieve.engine.join;

import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.domain.join.Partner;
import dev.clicksieve.domain.join.Partners;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What one join has found in one shard, and what that adds to the commit. */
public final class PartnerResult implements Serializable {
    final List<LimitSnapshot.Append> appends = new ArrayList<>();

    /** By the number of the part that has asked, as {@link Answers} reads them. */
    final Map<Integer, byte[]> answers = new HashMap<>();

    final List<Arrival> arrivals = new ArrayList<>();

    /** Each partner of the shard has a number that is less than this above the first. */
    int rows;

    /** A partner that earlier lines have looked for, and where it stands. */
    record Arrival(int part, int row, long order, long tie, HashedKey key, Partner partner, Partners.Awaited awaited)
            implements Serializable {}
}
