package dev.clicksieve.application.heartbeat;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.sieve.Input;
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

    /**
     * Whether this run was on the given machine, and its process has ended. A process that has ended, but that its
     * parent has not yet waited for, still exists without a command.
     */
    public boolean hasEndedOn(String otherMachine) {
        return !machine.isEmpty()
                && machine.equals(otherMachine)
                && ProcessHandle.of(pid)
                        .flatMap(process -> process.info().command())
                        .isEmpty();
    }

    /** Whether the run may have this count. One that names no rules may have any. */
    public boolean mayHaveCount(String name) {
        return rules.isEmpty() || rules.containsKey("count " + name);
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
        Map<String, Object> parts = new LinkedHashMap<>();
        for (Input input : pipeline.inputs()) {
            String ofSource = input.name().isEmpty() ? "" : " of source " + input.name();
            // A format of the user's own may print its address in memory, which differs in every process.
            parts.put(
                    "format" + ofSource, input.format().toString().replaceFirst("(\\$\\$Lambda.*)?@\\p{XDigit}+$", ""));
            parts.put("time" + ofSource, input.timing());
        }
        parts.putAll(Json.object("fields", pipeline.derived(), "only", pipeline.only()));
        pipeline.blacklists().forEach(list -> parts.put("blacklist " + list.name(), list));
        pipeline.keyedRules().forEach(rule -> parts.put(rule.title(), rule));
        pipeline.tables().forEach(table -> parts.put("table " + table.name(), table));
        pipeline.counts().forEach(count -> parts.put("count " + count.name(), count));
        parts.put(
                "the order of the rules",
                Stream.concat(
                                pipeline.blacklists().stream().map(Blacklist::name),
                                pipeline.keyedRules().stream().map(KeyedRule::name))
                        .toList());
        Map<String, String> digests = new LinkedHashMap<>();
        parts.forEach((name, part) -> digests.put(
                name, UUID.nameUUIDFromBytes(part.toString().getBytes(UTF_8)).toString()));
        return digests;
    }
}
