package dev.clicksieve.storage.state;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.storage.hashes.DeletedWindows;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Values;
import dev.clicksieve.storage.ledger.Warnings;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Forgets the windows of one limit or join that have been over and untouched for long enough. */
public final class WindowRetention {
    private static final Duration LOOK_EVERY = Duration.ofMinutes(5);

    /** A look reads the size of each window, so a rule with very many windows is looked at less often. */
    private static final Duration PAUSE_PER_WINDOW = Duration.ofMillis(10);

    /** About what a window takes in the store besides its change logs. */
    private static final int WINDOW_BYTES = 500;

    private final KeyedRule rule;
    private final ZoneId zone;
    private final Warnings warnings;
    private Instant seenAt = Instant.EPOCH;
    private NavigableSet<Long> remembered = new TreeSet<>();

    public WindowRetention(KeyedRule rule, ZoneId zone, Warnings warnings) {
        this.rule = rule;
        this.zone = zone;
        this.warnings = warnings;
    }

    /** The commits that forget what is due. Finding that means reading all windows, so it is done only now and then. */
    public List<Consumer<PendingCommit>> deletions(Store store, Instant now) {
        if (!looksAt(now)) {
            return List.of();
        }
        seenAt = now;
        return PendingCommit.inPages(dueWindows(store, now), this::forgetWindows);
    }

    boolean looksAt(Instant now) {
        Duration pause = Collections.max(List.of(LOOK_EVERY, PAUSE_PER_WINDOW.multipliedBy(remembered.size())));
        return isDue(
                seenAt, Collections.min(List.of(pause, rule.retentionWith(0).dividedBy(4))), now);
    }

    /** The starts of the windows that the last look has left. */
    NavigableSet<Long> remembered() {
        return remembered;
    }

    static boolean isDue(Instant last, Duration every, Instant now) {
        return Duration.between(last, now).abs().compareTo(every) >= 0;
    }

    private void forgetWindows(List<Long> starts, PendingCommit commit) {
        starts.forEach(start -> commit.changes()
                .drop(HashNames.usageLogs(rule, start))
                .remove(HashNames.windows(rule), Values.of(start)));
        new DeletedWindows(HashNames.forgottenWindows(rule), commit.store()).add(starts, commit.changes());
    }

    /** Goes through the windows from the oldest on, so that those are the ones to go while the state is too large. */
    private List<Long> dueWindows(Store store, Instant now) {
        SortedMap<Long, Instant> touched = new TreeMap<>();
        store.scan(
                HashNames.windows(rule),
                (start, millis) -> touched.put(Values.number(start), Instant.ofEpochMilli(Values.number(millis))));
        List<Long> starts = List.copyOf(touched.keySet());
        List<Long> sizes = bytesOf(starts, store);
        long bytes = sizes.stream().mapToLong(Long::longValue).sum();
        List<Long> due = new ArrayList<>();
        remembered = new TreeSet<>();
        for (int i = 0; i < starts.size(); i++) {
            long start = starts.get(i);
            Instant lastUse = Collections.max(List.of(requireNonNull(touched.get(start)), rule.lastUseOf(start, zone)));
            if (!lastUse.isBefore(now.minus(rule.retentionWith(bytes)))) {
                remembered.add(start);
                continue;
            } else if (!lastUse.isBefore(now.minus(rule.retentionWith(0)))) {
                warnOfForgetting(Duration.between(lastUse, now));
            }
            due.add(start);
            bytes -= sizes.get(i);
        }
        return due;
    }

    private List<Long> bytesOf(List<Long> starts, Store store) {
        List<String> hashes =
                starts.stream().map(start -> HashNames.usageLogs(rule, start)).toList();
        return Lists.partition(hashes, PendingCommit.MOST_DELETIONS).stream()
                .flatMap(page -> LogAppend.sizesOf(page, store).stream())
                .map(size -> size.bytes() + WINDOW_BYTES)
                .toList();
    }

    private void warnOfForgetting(Duration age) {
        warnings.renew(
                "forgets-early:" + rule.name(),
                rule.title() + " holds over " + (KeyedRule.USUAL_BYTES >> 30)
                        + " GiB of state, so it has forgotten windows after " + Durations.roughly(age) + " instead of "
                        + Durations.format(rule.retentionWith(0))
                        + ", and their late clicks will be too-late; set its remember to keep them longer");
    }
}
