package dev.clicksieve.application.recount;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.heartbeat.Ownership;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.query.History;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.recount.Refill;
import dev.clicksieve.domain.table.DatedVersion;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.domain.time.TimeText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses a recount that would leave numbers which do not agree with each other, or would change prices unasked. */
record Preconditions(Job job, RecountScope scope, RecountStore state) {
    /** Refuses a pipeline whose clicks would get other times than they had. */
    void requireSameTimes(Replay replay) {
        if (scope.needsTimes() && !job.pipeline().hasTimesInLines() && !replay.keepsTimesOfArrival()) {
            throw new Refusal(
                    "these lines are timed by when they are read, so they cannot be recounted; set time.field to the field that has the click's time");
        }
    }

    /** Refuses to keep the budgets' blocks where they are not known. */
    void requireRecordedBlocks() {
        if (scope.refill() != Refill.NEVER) {
            return;
        }
        History history = state.history();
        TimeSpans unrecorded = history.timesWithoutBlocks().within(scope.replacedTimes());
        for (Limit budget : job.pipeline().limits()) {
            if (budget.isBudget() && history.hasNewMeaning(budget)) {
                throw new Refusal(
                        "limit " + budget.name()
                                + " has a new meaning, so --no-refill cannot keep what it had blocked; change it back, or leave out --no-refill");
            } else if (budget.isBudget() && !unrecorded.spans().isEmpty()) {
                throw new Refusal(
                        "the store has no record of which clicks the budgets blocked before "
                                + TimeText.ofSecond(
                                        unrecorded.end(), job.pipeline().zone())
                                + "; first recount those days as they were billed, without --no-refill and with the lists of that time");
            }
        }
    }

    /**
     * Refuses the tables that have changed and are not accepted, and returns the others that have changed.
     *
     * @param versions of today's tables, by name
     */
    List<Table> requireSameTables(Map<String, String> versions, List<DatedVersion> dated, Set<String> accepted) {
        Function<Table, Optional<DatedVersion>> todays = table -> dated.stream()
                .filter(version -> version.table().equals(table.name()))
                .findFirst();
        List<Table> changed = scope.tables().stream()
                .filter(table ->
                        !state.history().versionsOf(table, scope.timesThatUse(table), todays.apply(table)).stream()
                                .allMatch(version -> version.equals(versions.get(table.name()))))
                .toList();
        List<String> refused = changed.stream()
                .map(Table::name)
                .filter(name -> !accepted.contains(name))
                .toList();
        if (!refused.isEmpty()) {
            throw new Refusal(refused.stream().map(name -> "table " + name).collect(Collectors.joining(" and "))
                    + (refused.size() == 1 ? " has" : " have")
                    + " changed since these lines were counted, or the store does not say which version they were counted with; to recount them with today's rows, add "
                    + refused.stream().map(name -> "--accept " + name).collect(Collectors.joining(" ")));
        }
        return changed;
    }

    /**
     * Refuses a swap that cannot be made.
     *
     * @param windowsOfRecount gives the windows of a limit that the recount has filled so far
     */
    void requireSwappable(Function<Limit, Set<Long>> windowsOfRecount) {
        History history = state.history();
        List<String> newCounts = scope.counts().stream()
                .filter(history::hasNewMeaning)
                .map(Count::name)
                .toList();
        List<String> newLimits = job.pipeline().limits().stream()
                .filter(history::hasNewMeaning)
                .map(Limit::name)
                .toList();
        if (!newCounts.isEmpty() && !scope.range().equals(TimeSpan.ALL)) {
            throw new Refusal("count " + newCounts.get(0)
                    + " has a new meaning, so all its windows must be recounted; leave out --from and --to, or first delete it with reset --count "
                    + newCounts.get(0));
        }
        boolean touchesOpenWindow = false;
        for (Limit limit : job.pipeline().limits()) {
            List<Long> open = Stream.of(history.windowsOf(limit), windowsOfRecount.apply(limit))
                    .flatMap(Set::stream)
                    .filter(window -> scope.touchesOpen(limit, window))
                    .sorted()
                    .toList();
            if (!open.isEmpty()) {
                requireAllOf(limit, open, newCounts, newLimits);
                touchesOpenWindow = true;
            }
        }
        if (scope.isWhole() && !job.pipeline().joins().isEmpty()) {
            requireNoOtherVersionRunning("replaces the lines that wait for a join");
        } else if (touchesOpenWindow || !newCounts.isEmpty() || (scope.isWhole() && !newLimits.isEmpty())) {
            requireNoOtherVersionRunning(
                    touchesOpenWindow
                            ? "replaces a window of a limit that is still open"
                            : "changes what stored numbers mean");
        }
    }

    /** Whether the swap replaces the state of the limits too. */
    boolean replacesLimits() {
        return scope.isWhole()
                || (scope.takesEveryCount()
                        && job.pipeline().limits().stream().noneMatch(state.history()::hasNewMeaning));
    }

    /** The state of an open window is replaced, so every number that depends on it must be replaced with it. */
    private void requireAllOf(Limit limit, List<Long> open, List<String> newCounts, List<String> newLimits) {
        String subject = "the range touches a window of limit " + limit.name() + " that is still open (from "
                + limit.windowing(job.pipeline().zone()).textOf(open.get(0)) + "), so ";
        if (!scope.takesEveryCount()) {
            throw new Refusal(subject
                    + "the recount must take in every count, or the counts and the limit would disagree; "
                    + (newCounts.isEmpty()
                            ? "leave out --count, or end the range before that window with --to"
                            : "leave out --count, or delete count " + newCounts.get(0)
                                    + " with reset --count and then recount a range with --from or --to"));
        } else if (!scope.isWhole() && !newLimits.isEmpty()) {
            throw new Refusal(subject + "the recount must take up the new meaning of limit " + newLimits.get(0)
                    + "; leave out --count, --from and --to");
        } else if (!limit.slides() && !open.stream().allMatch(window -> scope.holds(limit, window))) {
            throw new Refusal(subject + "it must hold all of that window; the nearest range that does is "
                    + scope.fit().optionsFor(scope.fit().nearestRangeWith(limit, open)));
        }
    }

    private void requireNoOtherVersionRunning(String reason) {
        List<String> differences = state.heartbeats()
                .last()
                .map(run -> run.identity().differencesFrom(job.pipeline()))
                .orElse(List.of());
        if (!differences.isEmpty() && Ownership.isAlive(job, state.heartbeats()::last)) {
            throw new Refusal("this recount " + reason + ", and the running job was started with another version of "
                    + String.join(", ", differences)
                    + "; stop that job, or restart it with the pipeline file as it is now");
        }
    }
}
