package dev.clicksieve.engine.keyed;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.limit.DayUse;
import dev.clicksieve.application.limit.KeyedMark;
import dev.clicksieve.application.limit.LimitChanges;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.application.limit.NewBan;
import dev.clicksieve.application.limit.Precedents;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.domain.limit.LimitGroup;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Takes the clicks of one batch through the groups of limits, on the driver. It sees the decisions, and no click. */
public final class LimitCoordinator {
    private final Pipeline pipeline;
    private final Map<String, TouchedShards> touched = new HashMap<>();
    private final List<LimitDecisions> decisions;
    private final Map<String, Long> cellsByName = new HashMap<>();
    private final List<LimitSnapshot.Append> appends = new ArrayList<>();
    private final List<NewBan> bans = new ArrayList<>();
    private final List<BudgetUse> budgets = new ArrayList<>();
    private final List<KeyedMark> marks = new ArrayList<>();
    private final List<DayUse> dayUses = new ArrayList<>();
    private final List<TimeSpan> tooLateTimes = new ArrayList<>();
    private final SortedMap<ClickPlace, List<LimitEvent>> events = new TreeMap<>();

    public LimitCoordinator(Pipeline pipeline, List<PartSummary> parts, List<? extends PartPlaces> places) {
        this.pipeline = pipeline;
        decisions = IntStream.range(0, parts.size())
                .mapToObj(part -> new LimitDecisions(parts.get(part).rows(), places.get(part)))
                .toList();
        for (int i = 0; i < pipeline.limits().size(); i++) {
            int index = i;
            touched.put(
                    pipeline.limits().get(i).name(),
                    TouchedShards.union(parts.stream()
                            .map(part -> part.touched().get(index))
                            .toList()));
        }
        cellsByName.put(
                CommitSize.WAITING_CLICKS,
                CommitSize.ofWaitingClicks(
                        parts.stream().mapToLong(PartSummary::bytes).sum()));
        LimitGroup.of(pipeline.limits()).forEach(group -> noteSize(group, List.of()));
    }

    /** By the limit's name. */
    public Map<String, TouchedShards> touched() {
        return touched;
    }

    /**
     * Decides about all clicks, and returns what that changes.
     *
     * @param judge runs a processor on all the shards of its group
     */
    public LimitChanges decide(
            LimitSnapshot snapshot, Precedents precedents, Function<ShardProcessor, List<ShardResult>> judge) {
        List<LimitGroup> groups = LimitGroup.of(pipeline.limits());
        for (int number = 0; number < groups.size(); number++) {
            List<ShardResult> results = judge.apply(new ShardProcessor(
                    pipeline,
                    number,
                    snapshot,
                    precedents,
                    decisions.stream().map(LimitDecisions::soFar).toList()));
            for (ShardResult result : results) {
                result.copyDecisionsTo(decisions);
                appends.addAll(result.appends);
                bans.addAll(result.bans);
                budgets.addAll(result.budgets);
                marks.addAll(result.marks);
                dayUses.addAll(result.dayUses);
                events.putAll(result.events);
                tooLateTimes.addAll(result.tooLateTimes);
            }
            noteSize(groups.get(number), results);
        }
        return changes(snapshot);
    }

    private LimitChanges changes(LimitSnapshot snapshot) {
        return new LimitChanges(
                pipeline.limits().stream()
                        .collect(Collectors.toMap(
                                Limit::name,
                                limit -> touchedBy(limit).byWindow().keySet().stream()
                                        .filter(window -> !snapshot.forgottenWindows(limit)
                                                .contains(window))
                                        .toList())),
                appends,
                bans,
                budgets,
                marks,
                dayUses,
                events.values().stream().flatMap(List::stream).toList(),
                IntStream.range(0, pipeline.limits().size())
                        .filter(limit -> decisions.stream().anyMatch(part -> part.hasTooLateFor(limit)))
                        .<KeyedRule>mapToObj(pipeline.limits()::get)
                        .toList(),
                TimeSpans.of(tooLateTimes));
    }

    /** One for each part. */
    public List<LimitDecisions> decisions() {
        return decisions;
    }

    /** The size of the batch as far as it is known, under names such as {@code limit spam}. */
    public Map<String, Long> cellsByName() {
        return cellsByName;
    }

    private void noteSize(LimitGroup group, List<ShardResult> results) {
        cellsByName.put(
                group.limits().stream().map(limit -> "limit " + limit.name()).collect(Collectors.joining(" and ")),
                CommitSize.ofLimits(
                        group.limits().stream()
                                .mapToLong(limit -> touchedBy(limit).size())
                                .sum(),
                        results.stream()
                                .flatMap(result -> result.appends.stream())
                                .mapToLong(LimitSnapshot.Append::bytes)
                                .sum(),
                        results.stream().mapToLong(ShardResult::records).sum()));
    }

    private TouchedShards touchedBy(Limit limit) {
        return requireNonNull(touched.get(limit.name()));
    }
}
