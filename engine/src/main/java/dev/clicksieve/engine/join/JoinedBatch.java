package dev.clicksieve.engine.join;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.engine.keyed.ShardInput;
import java.util.List;

/** The parts of a batch, as the joins have them worked on. */
public interface JoinedBatch {
    /** Screens further parts of these lines, which come after all parts so far. */
    List<JoinSummary> screen(List<List<HeldLine>> released);

    /** Screens one further part for each that the batch has read, of the lines that these answers have matched. */
    List<JoinSummary> screenAnswered(List<Answers> ofEachPart);

    /** Runs a join on all its shards, with the partners of all parts so far. */
    List<PartnerResult> pair(PartnerWork work, List<ShardInput> questions);

    LimitSnapshot snapshotOf(Join join, TouchedShards touched);
}
