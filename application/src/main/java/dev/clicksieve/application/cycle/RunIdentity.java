package dev.clicksieve.application.cycle;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.books.HashNames;
import dev.clicksieve.application.books.Values;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Which process a run is, and which version of each rule it was started with.
 *
 * @param machine see {@link RunOptions#machine}
 * @param rules a digest of each part of the pipeline, by a name such as {@code blacklist bots}
 */
public record RunIdentity(String machine, long pid, Map<String, String> rules) {
    public static RunIdentity of(Job job) {
        return new RunIdentity(job.options().machine(), ProcessHandle.current().pid(), digests(job.pipeline()));
    }

    /** A run of format 1 says nothing of itself. */
    static RunIdentity read(Map<String, String> run) {
        return new RunIdentity(
                run.getOrDefault("machine", "").strip(),
                Values.numberIn(run, "pid"),
                Json.readObject(run.getOrDefault("rules", "{}")));
    }

    /** The line end keeps the stored name from being empty. */
    Changes writeTo(Changes changes) {
        return changes.put(HashNames.RUN, "machine", machine + "\n")
                .put(HashNames.RUN, "pid", pid)
                .put(HashNames.RUN, "rules", Json.write(rules));
    }

    /**
     * Whether this run's process could be seen from that machine, and has ended. One that has ended but is not yet
     * reaped has no command.
     */
    boolean hasEndedOn(String otherMachine) {
        return !machine.isEmpty()
                && machine.equals(otherMachine)
                && ProcessHandle.of(pid)
                        .flatMap(process -> process.info().command())
                        .isEmpty();
    }

    /** Names the parts that the pipeline has changed, added or removed since this run started. */
    public List<String> differencesFrom(Pipeline pipeline) {
        Map<String, String> others = digests(pipeline);
        return Stream.concat(others.keySet().stream(), rules.keySet().stream())
                .distinct()
                .filter(part -> !rules.isEmpty() && !Objects.equals(rules.get(part), others.get(part)))
                .toList();
    }

    private static Map<String, String> digests(Pipeline pipeline) {
        // A format of the user's own may print its address in memory, which differs in every process.
        String format = pipeline.format().toString().replaceFirst("(\\$\\$Lambda.*)?@\\p{XDigit}+$", "");
        Map<String, Object> parts = Json.object("format", format, "time", pipeline.timing(), "only", pipeline.only());
        pipeline.blacklists().forEach(list -> parts.put("blacklist " + list.name(), list));
        pipeline.limits().forEach(limit -> parts.put("limit " + limit.name(), limit));
        pipeline.tables().forEach(table -> parts.put("table " + table.name(), table));
        pipeline.counts().forEach(count -> parts.put("count " + count.name(), count));
        parts.put(
                "the order of the rules",
                Stream.concat(
                                pipeline.blacklists().stream().map(Blacklist::name),
                                pipeline.limits().stream().map(Limit::name))
                        .toList());
        Map<String, String> digests = new LinkedHashMap<>();
        parts.forEach((name, part) -> digests.put(
                name, UUID.nameUUIDFromBytes(Values.of(part.toString())).toString()));
        return digests;
    }
}
