package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.SliceReport;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.engine.join.Answers;
import dev.clicksieve.engine.join.JoinSummary;
import dev.clicksieve.engine.join.Seekers;
import dev.clicksieve.engine.keyed.ShardInput;
import dev.clicksieve.engine.read.Feed;
import dev.clicksieve.engine.read.ReleasedFeed;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One part of a batch after its first half, while it waits for the limits' decisions. */
public final class ScreenedPart implements Serializable {
    private final JoinSummary summary;
    private final List<Seekers> seekersByJoin;
    private final List<List<ShardInput>> inputsByStage;
    private final ForSecondHalf notes;

    /** They do not travel, so a task on another executor reads the part again. */
    private final transient @Nullable KeptPages kept;

    /** @param evidence by the expectation's id */
    record ForSecondHalf(List<SliceOrder> orders, List<SliceReport> reports, Map<String, Evidence> evidence)
            implements Serializable {
        static final ForSecondHalf NONE = new ForSecondHalf(List.of(), List.of(), Map.of());
    }

    ScreenedPart(
            JoinSummary summary,
            List<Seekers> seekersByJoin,
            List<List<ShardInput>> inputsByStage,
            ForSecondHalf notes,
            Optional<KeptPages> kept) {
        this.summary = summary;
        this.seekersByJoin = seekersByJoin;
        this.inputsByStage = inputsByStage;
        this.notes = notes;
        this.kept = kept.orElse(null);
    }

    /** A copy that has only the summary, and the clicks if the shards run on the driver. */
    public ScreenedPart forTheDriver(boolean withClicks) {
        return new ScreenedPart(
                summary, List.of(), withClicks ? inputsByStage : List.of(), ForSecondHalf.NONE, Optional.empty());
    }

    public JoinSummary summary() {
        return summary;
    }

    /** What this part sends to the shards of one keyed stage. */
    public List<ShardInput> inputsOf(int stage) {
        return inputsByStage.get(stage);
    }

    /** All that some parts and the driver send to them. */
    public static List<ShardInput> inputsOf(List<ScreenedPart> parts, int stage, List<ShardInput> ofDriver) {
        return Stream.concat(parts.stream().flatMap(part -> part.inputsOf(stage).stream()), ofDriver.stream())
                .toList();
    }

    /** The lines of this part that go on in their own places, as they have found their partners at once. */
    public PartLines linesGiven(Answers answers) {
        Seekers.Answered answered = seekersByJoin.get(answers.join()).given(answers);
        return new PartLines(
                answered.matchedByLog().stream().<Feed>map(ReleasedFeed::new).toList(), answered.summary());
    }

    ForSecondHalf notes() {
        return notes;
    }

    Optional<KeptPages> kept() {
        return Optional.ofNullable(kept);
    }
}
