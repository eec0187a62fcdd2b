package dev.clicksieve.storage.hashes;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.table.Table;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The names of a pipeline's hashes. They are part of the stored format, whose version is {@link Head#FORMAT}. */
public final class HashNames {
    public static final String HEAD = "head";
    public static final String LEDGER = "ledger";
    public static final String POSITION = "position";
    public static final String LINE_NUMBERS = "lines";
    public static final String REJECTS = "rejects";
    public static final String DEFINITIONS = "meanings";
    public static final String EXTENTS = "extents";
    public static final String SHARDING = "sharding";
    public static final String RUN = "run";
    public static final String INVENTORY = "inventory";
    public static final String WARNINGS = "warnings";
    public static final String EVENTS = "events";
    public static final String EVIDENCE = "evidence";
    public static final String REFERENCE_VERSIONS = "editions";
    public static final String CLICK_TIMES = "click-times";
    public static final String FIRST_OFFSETS = "first-offsets";
    public static final String TABLE_VERSIONS = "table-versions";
    public static final String ROUNDS = "rounds";
    public static final String JOINS = "joins";
    public static final String WAITING = "waiting";
    public static final String LIFTS = "lifts";
    public static final String RECOUNTS = "recounts";
    public static final String BREAKDOWN = "breakdown";
    public static final String LAUNCH = "launch";
    public static final String PUBLISHED = "published";

    /** For each count that had statements when it was reset, the span of their windows. */
    public static final String CLOSED_AT_RESET = "statements-at-reset";

    /** A user's key is filled under this name, and then renamed. It may be a sorted set. */
    public static final String PUBLISHING = "publishing";

    public static final String RECOUNT_LOCK = "recount";

    private HashNames() {}

    public static String clicks(Count count, long window) {
        return totals(count, Measure.lines(""), window);
    }

    /** The hash that holds one measure of a count, in one window. */
    public static String totals(Count count, Measure.Aggregated measure, long window) {
        String own = measure.aggregate() instanceof Aggregate.Clicks
                ? "count:"
                : measure.aggregate() instanceof Aggregate.Sum ? "sum:" : "distinct:";
        String name = measure.name().isEmpty() ? own + count.name() : "measure:" + count.name() + ":" + measure.name();
        return window == Count.ALL_TIME ? name : name + ":" + window;
    }

    /** The hashes that hold one window of a count. */
    public static List<String> allTotals(Count count, long window) {
        return count.aggregated().stream()
                .map(measure -> totals(count, measure, window))
                .toList();
    }

    /** The hash of the {@code WindowSummary} of one window. */
    public static String summary(Count count, long window) {
        return "summary:" + count.name() + (window == Count.ALL_TIME ? "" : ":" + window);
    }

    public static String windows(Count count) {
        return "windows:" + count.name();
    }

    public static String deletedWindows(Count count) {
        return "deleted:" + count.name();
    }

    public static String forgottenWindows(KeyedRule rule) {
        return "forgotten:" + rule.stateName();
    }

    /** The hash of the windows that exist, given that of the deleted windows of the same count or limit. */
    static String windowsBeside(String deleted) {
        return (deleted.startsWith("forgotten:") ? "limit-windows:" : "windows:")
                + ownerOf(deleted).orElseThrow();
    }

    /** The change logs of all shards of one window. */
    public static String usageLogs(KeyedRule rule, long window) {
        return "usage:" + rule.stateName() + ":" + window;
    }

    public static String banLogs(Limit limit) {
        return "usage:" + limit.name() + (limit.observes() ? ":observed-bans" : ":bans");
    }

    public static String windows(KeyedRule rule) {
        return "limit-windows:" + rule.stateName();
    }

    /** The marks of what a budget has blocked in one window. */
    public static String blocks(Limit limit, long window) {
        return windowsWithBlocks(limit) + ":" + window;
    }

    public static String windowsWithBlocks(Limit limit) {
        return "blocks:" + limit.name();
    }

    /** The windows in which a recount has left blocked what a budget had blocked, as later ones then do too. */
    public static String windowsWithoutRefill(Limit limit) {
        return "no-refill:" + limit.name();
    }

    /** The same for single keys of a limit that is for ever. */
    public static String keysWithoutRefill(Limit limit) {
        return windowsWithoutRefill(limit) + ":keys";
    }

    /** What each key has used on one day of a limit that is for ever. */
    public static String dayUses(Limit limit, long day) {
        return daysWithUses(limit) + ":" + day;
    }

    public static String daysWithUses(Limit limit) {
        return "days:" + limit.name();
    }

    /** The bans of a limit that observes are kept apart, so that they do not come into force if it starts to block. */
    public static String bans(Limit limit) {
        return (limit.observes() ? "observed-bans:" : "bans:") + limit.name();
    }

    public static String entries(Blacklist list) {
        return "list:" + list.name();
    }

    public static String edits(Blacklist list) {
        return "edits:" + list.name();
    }

    public static String rows(Table table, String version) {
        return "table:" + table.name() + ":" + version;
    }

    public static String loading(Table table) {
        return "loading:" + table.name();
    }

    /** The header of each of a count's statements, by its number. */
    public static String statements(String count) {
        return "statements:" + count;
    }

    /** The pieces of the statement that has this id. */
    public static String statement(String id) {
        return "statement:" + id;
    }

    public static boolean isOfStatements(String hash) {
        return hash.startsWith("statement");
    }

    /** Whether a hash was made by runs, rather than by the commands that edit lists and tables or make statements. */
    public static boolean isResult(String hash) {
        return !hash.equals(REFERENCE_VERSIONS)
                && !isOfStatements(hash)
                && Stream.of("list:", "edits:", "table:", "loading:").noneMatch(hash::startsWith);
    }

    /** What the names of one recount's own hashes start with. */
    public static String prefixOfRecount(String id) {
        return RECOUNT_LOCK + ":" + id + ":";
    }

    /** Whether a hash lasts only as long as some recount does. */
    public static boolean isOfARecount(String hash) {
        return hash.equals(RECOUNT_LOCK) || hash.startsWith(RECOUNT_LOCK + ":");
    }

    public static boolean isOfCount(String name, String hash) {
        return hash.matches("(count|sum|distinct|measure|summary|windows|deleted):.*")
                && ownerOf(hash).equals(Optional.of(name));
    }

    /** The kind {@code limit} holds usage that has not been moved into change logs yet. */
    public static boolean isOfLimit(String name, String hash) {
        return hash.matches("(usage|limit|limit-windows|forgotten|bans|observed-bans|blocks|no-refill|days):.*")
                && ownerOf(hash).equals(Optional.of(name));
    }

    /** The start of the window whose totals a count's hash holds, if it is such a hash. */
    public static OptionalLong windowOf(String hash) {
        return hash.matches("(count|sum|distinct|summary|measure:[^:]+):[^:]+:-?\\d+")
                ? OptionalLong.of(Long.parseLong(hash.substring(hash.lastIndexOf(':') + 1)))
                : OptionalLong.empty();
    }

    /** The count or limit that a result belongs to, if it belongs to one. */
    public static Optional<String> ownerOf(String hash) {
        return Arrays.stream(hash.split(":", 3)).skip(1).findFirst();
    }
}
