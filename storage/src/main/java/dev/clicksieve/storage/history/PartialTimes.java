package dev.clicksieve.storage.history;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.domain.time.Windowing;
import dev.clicksieve.storage.definitions.Definitions;
import dev.clicksieve.storage.definitions.Meaning;
import dev.clicksieve.storage.definitions.MeaningChange;
import dev.clicksieve.storage.definitions.MeaningChanges;
import dev.clicksieve.storage.definitions.RuleName;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Head;
import dev.clicksieve.storage.hashes.Values;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The {@linkplain Windowing window times} at which each count and measure may lack lines, and the click times of all lines. A count that the
 * store does not define yet has missed all of those. The object holds these fields of {@link HashNames#EXTENTS} in
 * memory, and writes the ones that it changes.
 */
public final class PartialTimes {
    public static final String ALL_CLICKS = "clicks";

    /** What the field of a count or measure starts with. The name of its definition follows. */
    private static final String MISSED = "missed:";

    /** This starts the field with the click times that a count has counted under an earlier meaning. */
    private static final String EARLIER = "earlier:";

    /** The lines of a gap are taken to be at most this much older than the latest click before it. */
    private static final Duration LATENESS = Duration.ofDays(1);

    private final Map<String, TimeSpans> fields = new HashMap<>();
    private final Set<String> defined;

    /** By the name of each count that has windows. */
    private final Map<String, Windowing> windowings = new HashMap<>();

    /** By a count's name, the windows that had been billed when it was reset. */
    private final Map<String, String> closedAtReset;

    public PartialTimes(Store store) {
        closedAtReset = store.entries(HashNames.CLOSED_AT_RESET);
        store.entries(HashNames.EXTENTS).forEach((field, value) -> {
            if (field.equals(ALL_CLICKS) || field.startsWith(MISSED) || field.startsWith(EARLIER)) {
                fields.put(field, Values.spans(Values.of(value)));
            }
        });
        Map<String, String> definitions = store.entries(HashNames.DEFINITIONS);
        defined = definitions.keySet().stream()
                .filter(name -> !RuleName.countOf(name).isEmpty())
                .collect(Collectors.toCollection(HashSet::new));
        defined.forEach(name -> Meaning.windowingOf(requireNonNull(definitions.get(name)))
                .ifPresent(windowing -> windowings.put(RuleName.countOf(name), windowing)));
    }

    public TimeSpans allClicks() {
        return timesIn(ALL_CLICKS);
    }

    /** The window times at which a count, or any of its measures, may lack lines. */
    public TimeSpans missedBy(Count count, Windowing windowing) {
        windowings.put(count.name(), windowing);
        return Definitions.namesOf(count).stream().map(this::missedBy).reduce(TimeSpans.NONE, TimeSpans::plus);
    }

    /**
     * Notes what new counts and measures have missed, and that the lines so far were counted under an earlier meaning.
     * A window of those lines turns partial once it gets more. It belongs in the commit that stores the definitions.
     */
    public void define(Pipeline pipeline, MeaningChanges accepted, Changes changes) {
        pipeline.counts().forEach(count -> windowings.put(count.name(), count.windowing(pipeline.zone())));
        namesIn(pipeline).forEach(name -> set(name, missedBy(name), changes));
        for (MeaningChange change : accepted.all()) {
            if (change.addsAColumn()) {
                add(change.name(), allClicks(), changes);
            } else if (!change.count().isEmpty() && !change.after().isRatio()) {
                write(
                        EARLIER + Definitions.nameOfCount(change.count()),
                        inWindowsOf(change.name(), allClicks()),
                        changes);
            }
        }
    }

    /** Notes some clicks, which the counts and measures that the pipeline lacks have missed. */
    void addClicks(TimeSpans times, Pipeline pipeline, Changes changes) {
        addToAllClicks(times, changes);
        Set<String> present = namesIn(pipeline);
        defined.stream().filter(name -> !present.contains(name)).toList().forEach(name -> add(name, times, changes));
        for (Count count : pipeline.counts()) {
            TimeSpans earlier = timesIn(EARLIER + Definitions.nameOf(count));
            Windowing windowing = count.windowing(pipeline.zone());
            for (TimeSpan span : earlier.spans().isEmpty() ? List.<TimeSpan>of() : times.spans()) {
                TimeSpan mixed =
                        count.isWindowed() ? windowing.windows().around(windowing.windowTimesOf(span)) : TimeSpan.ALL;
                addWindowTimes(Definitions.nameOf(count), earlier.within(mixed), changes);
            }
        }
    }

    public void addToAllClicks(TimeSpans times, Changes changes) {
        write(ALL_CLICKS, allClicks().plus(times), changes);
    }

    /** Notes clicks that every count has missed. */
    void addToEveryCount(TimeSpans times, Changes changes) {
        addToAllClicks(times, changes);
        List.copyOf(defined).forEach(name -> add(name, times, changes));
    }

    /** Notes clicks that some counts have missed. No name, or one that is no longer stored, stands for every count. */
    public void addTo(List<String> counts, TimeSpans times, Changes changes) {
        List<String> names = counts.stream().map(Definitions::nameOfCount).toList();
        if (names.isEmpty() || !defined.containsAll(names)) {
            addToEveryCount(times, changes);
        } else {
            names.forEach(name -> add(name, times, changes));
        }
    }

    /** @param name that of the definition of a count or measure */
    void add(String name, TimeSpans clickTimes, Changes changes) {
        addWindowTimes(name, inWindowsOf(name, clickTimes), changes);
    }

    void addWindowTimes(String name, TimeSpans times, Changes changes) {
        set(name, missedBy(name).plus(times), changes);
    }

    /** The earliest time that the lines of a gap are taken to have, if it follows this commit. */
    public long startOfGapAfter(Head head) {
        return allClicks().spans().isEmpty()
                ? Long.MIN_VALUE
                : Math.min(allClicks().end(), head.outputMillis() / 1000) - LATENESS.toSeconds();
    }

    /**
     * Notes that a count, with the measures that it has now, is complete in a span. The measures that it no longer has
     * are out of date there.
     */
    public void recounted(Count count, Windowing windowing, TimeSpan span, Changes changes) {
        windowings.put(count.name(), windowing);
        List<String> present = Definitions.allNamesOf(count);
        definedOf(count.name()).stream()
                .filter(name -> !present.contains(name))
                .forEach(name ->
                        addWindowTimes(name, inWindowsOf(name, allClicks()).within(span), changes));
        present.forEach(name -> set(name, missedBy(name).minus(span), changes));
        String earlier = EARLIER + Definitions.nameOf(count);
        write(earlier, timesIn(earlier).minus(span), changes);
    }

    /** Notes that a count has been deleted, and so would miss all lines if it came back. */
    public void forget(String count, Changes changes) {
        for (String name : definedOf(count)) {
            write(MISSED + name, TimeSpans.NONE, changes);
            write(EARLIER + name, TimeSpans.NONE, changes);
            defined.remove(name);
        }
    }

    private List<String> definedOf(String count) {
        return defined.stream()
                .filter(name -> RuleName.countOf(name).equals(count))
                .toList();
    }

    private TimeSpans missedBy(String name) {
        if (defined.contains(name)) {
            return timesIn(MISSED + name);
        }
        TimeSpans closed = Values.spans(Values.of(closedAtReset.getOrDefault(RuleName.countOf(name), "")));
        return inWindowsOf(name, allClicks()).plus(closed);
    }

    private TimeSpans inWindowsOf(String name, TimeSpans clickTimes) {
        Windowing windowing = windowings.get(RuleName.countOf(name));
        return windowing == null ? clickTimes : clickTimes.map(windowing::windowTimesOf);
    }

    private TimeSpans timesIn(String field) {
        return fields.getOrDefault(field, TimeSpans.NONE);
    }

    private void set(String name, TimeSpans missed, Changes changes) {
        defined.add(name);
        write(MISSED + name, missed, changes);
    }

    private void write(String field, TimeSpans times, Changes changes) {
        if (!times.equals(timesIn(field))) {
            fields.put(field, times);
            changes.put(HashNames.EXTENTS, Values.of(field), Values.of(times));
        }
    }

    private static Set<String> namesIn(Pipeline pipeline) {
        return pipeline.counts().stream()
                .flatMap(count -> Definitions.allNamesOf(count).stream())
                .collect(Collectors.toSet());
    }
}
