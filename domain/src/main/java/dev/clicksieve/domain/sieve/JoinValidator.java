package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.PartnerFields;
import dev.clicksieve.domain.time.Durations;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Finds what is wrong with one join. */
record JoinValidator(Pipeline pipeline, Checks checks) {
    private static final Duration LONGEST_WITHIN = Duration.ofDays(3660);
    private static final Duration LONGEST_WAIT = Duration.ofDays(7);

    void validate(String path, Join join) {
        checks.conditions(path + ".only", join.only(), false);
        checks.conditions(path + ".to", join.to(), false);
        checks.require(!join.by().isEmpty(), path + ".by", "needs at least one field");
        Stream.concat(join.mine().stream(), join.theirs().stream())
                .distinct()
                .forEach(field -> checks.field(path + ".by", field));
        join.fields().stream().distinct().forEach(field -> checks.requireKnownBefore(join, path, field));
        checks.require(
                join.within().toMillis() > 0 && join.within().compareTo(LONGEST_WITHIN) <= 0,
                path + ".within",
                "must be longer than zero, and at most " + Durations.format(LONGEST_WITHIN));
        checks.require(
                !join.waitSpan().isNegative() && join.waitSpan().compareTo(LONGEST_WAIT) <= 0,
                path + ".wait",
                "must be from zero to " + Durations.format(LONGEST_WAIT));
        checks.require(!join.remember().isNegative(), path + ".remember", "cannot be negative");
        checks.require(
                pipeline.tables().stream().noneMatch(table -> table.name().equals(join.name())),
                path,
                "the name is that of a table too, and both would add fields under it");
        Map<String, String> byTag = new HashMap<>();
        for (String field : pipeline.needs().partnerFields(join)) {
            String other = byTag.put(PartnerFields.tagOf(field), field);
            checks.require(
                    other == null,
                    path,
                    "cannot keep both " + field + " and " + other + "; copy one to a field of another name");
        }
    }
}
