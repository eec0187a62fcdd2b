package dev.clicksieve.storage.definitions;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Windows;
import dev.clicksieve.storage.hashes.HashNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The definitions to which a pipeline gives another meaning than the store has, and what a run may do about them. */
public record MeaningChanges(List<MeaningChange> all) {

    /** @param stored the stored texts by name, without those that may change freely */
    static MeaningChanges between(Map<String, String> stored, Pipeline pipeline) {
        List<MeaningChange> all = new ArrayList<>();
        Definitions.of(pipeline).forEach((name, now) -> {
            String before = stored.getOrDefault(name, now);
            if (!before.equals(now) && !Definitions.agrees(pipeline, name, before)) {
                all.add(new MeaningChange(name, Meaning.of(before), Meaning.of(now)));
            }
        });
        return new MeaningChanges(all);
    }

    public static MeaningChanges in(Store store, Pipeline pipeline) {
        return between(store.entries(HashNames.DEFINITIONS), pipeline);
    }

    /** Whether a count, or one of its measures, has changed. */
    public boolean affect(Count count) {
        return !ofCount(count.name()).isEmpty();
    }

    /** Whether a limit, or its ban, has changed. */
    public boolean affect(Limit limit) {
        return all.stream().map(MeaningChange::name).anyMatch(Definitions.namesOf(limit)::contains);
    }

    /** The changes of a count and of its measures. */
    List<MeaningChange> ofCount(String count) {
        return all.stream().filter(change -> change.count().equals(count)).toList();
    }

    /** Refuses every change but those of the counts whose new meaning is accepted. */
    void requireAccepted(Set<String> counts) {
        List<MeaningChange> refused = all.stream()
                .filter(change -> !counts.contains(change.count()) || !keepsRows(change.count()))
                .toList();
        if (!refused.isEmpty()) {
            List<String> others =
                    refused.stream().skip(1).map(MeaningChange::name).toList();
            throw new Refusal(refused.get(0).inWords() + "; " + adviceOn(refused.get(0), counts)
                    + (others.isEmpty() ? "" : " (also changed: " + SafeText.some(others) + ")"));
        }
    }

    private String adviceOn(MeaningChange change, Set<String> accepted) {
        String count = change.count();
        if (change.after().window().equals(Windows.EVER)
                && !change.before().zone().equals(change.after().zone())) {
            return "a total without a zone has that of the first count which has one, so give it the zone that it had, or recount without --count, --from or --to";
        } else if (count.isEmpty()) {
            return RuleName.parse(change.name()).isPresent() || change.name().startsWith(Definitions.BAN)
                    ? "give it a new name, or take up the new meaning by a recount without --count, --from or --to"
                    : "give it a new name";
        }
        String advice = "give it a new name, or take up the new meaning with recount --count " + count;
        if (keepsRows(count)) {
            return advice + ", or go on with the stored windows by run --accept-meaning " + count;
        }
        return accepted.contains(count)
                ? "--accept-meaning needs the same by fields and windows, so " + advice
                : advice;
    }

    private boolean keepsRows(String count) {
        return all.stream()
                .filter(change -> change.name().equals(Definitions.nameOfCount(count)))
                .allMatch(change -> change.before().hasRowsOf(change.after()));
    }
}
