package dev.clicksieve.storage.witness;

import dev.clicksieve.application.commit.Finding;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.query.RecountRecord;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.TimeSpans;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.history.PartialTimes;
import dev.clicksieve.storage.history.RecordRetention;
import dev.clicksieve.storage.history.StoredLifts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The recounts and the lifts of bans that a witness has seen in the store. No source gives them again, so each is kept
 * as the finding that holds if the store loses it.
 */
final class WitnessedEdits {
    private static final String RECOUNT = "recount ";
    private static final String LIFT = "lift ";

    /** By ids, of which those of recounts sort by time. */
    private final Map<String, String> witnessed;

    private final NavigableMap<String, Finding> stored = new TreeMap<>();

    /** To stay within its bounds, the store has dropped the recounts before this id, and this many lifts. */
    private final String oldestKept;

    private final long droppedLifts;

    /** @param witnessed the witness's edits, which must be read before the store, as they are written after it */
    WitnessedEdits(Map<String, String> witnessed, Pipeline pipeline, Store store) {
        this.witnessed = new TreeMap<>(witnessed);
        Map<String, RecountRecord> recounts = Reads.records(store, HashNames.RECOUNTS, RecountRecord.class);
        TimeSpans clicks = recounts.isEmpty() ? TimeSpans.NONE : new PartialTimes(store).allClicks();
        recounts.forEach((id, recount) ->
                stored.put(RECOUNT + recount.at().toEpochMilli() + " " + id, findingOf(recount, pipeline, clicks)));
        oldestKept = recounts.size() < RecordRetention.MOST_RECOUNTS ? RECOUNT : stored.firstKey();
        droppedLifts = StoredLifts.dropped(store);
        Reads.records(store, HashNames.LIFTS, StoredLifts.Lift.class)
                .forEach((id, lift) -> stored.put(LIFT + id + " " + Json.write(lift.values()), findingOf(lift)));
    }

    /** What the store has lost, apart from what has been done again since. */
    List<Finding> lost() {
        List<Finding> lost = new ArrayList<>();
        witnessed.forEach((id, json) -> {
            Finding finding = Json.read(json, Finding.class);
            if (!wasDropped(id)
                    && stored.tailMap(id).values().stream()
                            .noneMatch(same -> same.sentence().equals(finding.sentence()))
                    && !stored.containsKey(id)) {
                lost.add(finding);
            }
        });
        return lost;
    }

    /** Adds the edits that only the store has. */
    void addNewTo(Changes changes) {
        stored.forEach((id, finding) -> {
            if (!witnessed.containsKey(id)) {
                changes.put(WitnessNames.EDITS, id, Json.write(finding));
            }
        });
    }

    /** Makes the witness's edits those of the store. */
    void replaceIn(Changes changes) {
        addNewTo(changes);
        witnessed.keySet().stream()
                .filter(id -> !stored.containsKey(id))
                .forEach(id -> changes.remove(WitnessNames.EDITS, id));
    }

    private boolean wasDropped(String id) {
        return id.startsWith(LIFT) ? Long.parseLong(id.split(" ", 3)[1]) <= droppedLifts : id.compareTo(oldestKept) < 0;
    }

    private static Finding findingOf(RecountRecord recount, Pipeline pipeline, TimeSpans clicks) {
        return new Finding(
                "the store has lost a recount, so the windows that it replaced are partial; repeat it with "
                        + recount.command(pipeline),
                recount.counts(),
                clicks.within(recount.clickTimes(pipeline)),
                List.of());
    }

    private static Finding findingOf(StoredLifts.Lift lift) {
        return Finding.of("the store has lost the lift of the bans of limit " + lift.limit() + " on "
                + SafeText.some(lift.values()) + "; lift them again with blacklist remove");
    }
}
