package dev.clicksieve.storage.history;

import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.recount.RangeFit;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.DatedVersion;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.PendingCommit;
import dev.clicksieve.storage.hashes.Reads;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The latest version of each dated table, beside the {@link StoredTableVersions}. The next version takes its click times
 * over, except for those at which the two have other rows in force.
 */
public final class DatedVersions {
    private DatedVersions() {}

    public static Optional<DatedVersion> latest(String table, Store store) {
        return Reads.json(store, HashNames.TABLE_VERSIONS, fieldOf(table), DatedVersion.class);
    }

    /** Hands the click times over to a new version, and returns those that the latest one has to keep. */
    public static TimeSpans succeed(DatedVersion next, Map<String, TimeSpans> byVersion, Store store) {
        return latest(next.table(), store)
                .filter(last -> !last.version().equals(next.version()) && byVersion.containsKey(last.version()))
                .map(last -> {
                    TimeSpans judged = byVersion.getOrDefault(last.version(), TimeSpans.NONE);
                    TimeSpans stale = judged.within(last.rowsInForce().timesChangedIn(next.rowsInForce()));
                    TimeSpans same = judged;
                    for (TimeSpan span : stale.spans()) {
                        same = same.minus(span);
                    }
                    byVersion.put(last.version(), stale);
                    byVersion.merge(next.version(), same, TimeSpans::plus);
                    return stale;
                })
                .orElse(TimeSpans.NONE);
    }

    /**
     * Makes a version the latest one, and warns if it reaches into the counted past.
     *
     * @param byVersion is being {@linkplain StoredTableVersions#edit edited} in this commit
     */
    public static void record(
            DatedVersion next,
            Map<String, TimeSpans> byVersion,
            Pipeline pipeline,
            PendingCommit commit,
            Consumer<String> warn) {
        succeed(next, byVersion, commit.store()).spans().stream()
                .reduce(TimeSpan::extendedTo)
                .ifPresent(stale -> warn.accept(noticeOf(next.table(), stale, pipeline)));
        commit.changes().put(HashNames.TABLE_VERSIONS, fieldOf(next.table()), Json.write(next));
    }

    /** What the warnings of {@link #record} start with. */
    public static String startOfNotices(String table) {
        return "table " + table + " now has other rows for clicks that were counted";
    }

    private static String noticeOf(String table, TimeSpan stale, Pipeline pipeline) {
        TimeSpan range = RangeFit.rangeAround(stale, pipeline);
        RecountScope scope = new RecountScope(pipeline, Set.of(), range, Instant.EPOCH);
        return startOfNotices(table)
                + stale.startIn(pipeline.zone()).map(start -> " from " + start).orElse("")
                + stale.endIn(pipeline.zone()).map(end -> " until " + end).orElse("")
                + "; to count them by these rows, run recount with "
                + (range.equals(TimeSpan.ALL) ? "" : scope.fit().optionsFor(range) + " ") + "--accept " + table;
    }

    private static String fieldOf(String table) {
        return table + ":latest";
    }
}
