package dev.clicksieve.engine.keyed;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.NewBan;
import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.domain.limit.LimitGroup;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.Limits;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Applies {@link Limits#decide} to the clicks of one shard, in the merged order, after loading their keys in bulk. */
final class ShardEvaluator {
    private final ShardProcessor processor;
    private final Pipeline pipeline;
    private final LimitGroup group;
    private final Limits limits;
    private final LimitOverlay[] overlays;
    private final ShardClicks clicks;

    /** The indexes of the pipeline's limits for which a click of this batch may be too late. */
    private final int[] limitsThatHaveForgotten;

    private final ShardResult result = new ShardResult();
    private final Set<TimeSpan> tooLateSeconds = new HashSet<>();

    /** The inputs are in the order of their parts. */
    ShardEvaluator(ShardProcessor processor, List<ShardInput> inputs, LimitSnapshot.Session session) {
        this.processor = processor;
        pipeline = processor.pipeline();
        group = processor.group();
        limits = new Limits(group.limits());
        overlays = group.limits().stream()
                .map(limit -> new LimitOverlay(limit, processor, session, ShardRows.mostIn(inputs)))
                .toArray(LimitOverlay[]::new);
        clicks = new ShardClicks(inputs, processor, List.of(overlays));
        limitsThatHaveForgotten = IntStream.range(0, pipeline.limits().size())
                .filter(i -> !pipeline.limits().get(i).observes()
                        && !forgottenBy(pipeline.limits().get(i)).isEmpty())
                .toArray();
    }

    ShardResult decide() {
        Arrays.stream(overlays).forEach(LimitOverlay::load);
        for (int click : clicks.rows.inMergedOrder()) {
            decide(click);
        }
        Arrays.stream(overlays).flatMap(LimitOverlay::changes).forEach(result.appends::add);
        Arrays.stream(overlays).flatMap(overlay -> overlay.budgetUses(clicks)).forEach(result.budgets::add);
        Arrays.stream(overlays).forEach(overlay -> result.marks.addAll(overlay.journal.marks));
        Arrays.stream(overlays).flatMap(LimitOverlay::dayUses).forEach(result.dayUses::add);
        result.tooLateTimes.addAll(TimeSpans.of(tooLateSeconds).spans());
        return result;
    }

    private void decide(int click) {
        for (LimitOverlay overlay : overlays) {
            overlay.moveTo(click);
        }
        long millis = clicks.rows.millis[click];
        Decision decision = limits.decide(overlays, millis, limitsThatHaveForgotten.length > 0 && isTooLate(click));
        for (long bits = limits.newlyWarned(); bits != 0; bits &= bits - 1) {
            LimitOverlay budget = overlays[Long.numberOfTrailingZeros(bits)];
            result.addEvent(
                    clicks.placeOf(click),
                    LimitEvent.ofWarning(
                            budget.limit,
                            budget.key(),
                            requireNonNull(budget.demand()),
                            Instant.ofEpochMilli(millis),
                            pipeline.zone()));
        }
        if (decision.kind() == Decision.Kind.PASSED && decision.observers() == 0) {
            return;
        }
        result.addDecision(clicks.rows.parts[click], clicks.rows.rows[click], group.inPipeline(decision));
        if (decision.kind() == Decision.Kind.TOO_LATE) {
            tooLateSeconds.add(TimeSpan.ofSecond(Math.floorDiv(millis, 1000)));
        }
        for (int i = 0; i < overlays.length; i++) {
            if (limits.isNewlyExceeded(i) && ShardInput.needsText(overlays[i].limit)) {
                noteBanAndEvent(overlays[i], click);
            }
        }
    }

    private void noteBanAndEvent(LimitOverlay overlay, int click) {
        Limit limit = overlay.limit;
        LimitKey key = overlay.key();
        Instant time = Instant.ofEpochMilli(clicks.rows.millis[click]);
        limit.banValueOf(key)
                .ifPresent(value -> result.bans.add(
                        new NewBan(limit.name(), value, limit.ban().from(time))));
        if (limit.hasEvents()) {
            result.addEvent(
                    clicks.placeOf(click),
                    LimitEvent.of(limit, key, requireNonNull(overlay.demand()), time, pipeline.zone()));
        }
    }

    private boolean isTooLate(int click) {
        Instant time = Instant.ofEpochMilli(clicks.rows.millis[click]);
        for (int index : limitsThatHaveForgotten) {
            if ((clicks.limitsWithKey[click] >>> index & 1) == 0) {
                continue;
            }
            Limit limit = pipeline.limits().get(index);
            long window = limit.windowing(pipeline.zone())
                    .windows()
                    .startOf(Math.floorDiv(clicks.windowMillis[index][click], 1000));
            if (forgottenBy(limit).contains(window)
                    || limit.neighbourOf(window, time).stream().anyMatch(forgottenBy(limit)::contains)) {
                return true;
            }
        }
        return false;
    }

    private Set<Long> forgottenBy(Limit limit) {
        return processor.snapshot().forgottenWindows(limit);
    }
}
