package dev.clicksieve.storage.ledger;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Reads;
import dev.clicksieve.storage.hashes.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The ledger in the store, and the latest rejected lines beside it. */
public final class StoredLedger {
    private StoredLedger() {}

    public static Ledger read(Store store) {
        Map<String, String> stored = store.entries(HashNames.LEDGER);
        return new Ledger(
                Values.numberIn(stored, "read"),
                Values.numberIn(stored, "counted"),
                Values.numberIn(stored, "skipped"),
                Values.numbersUnder(stored, "blocked:"),
                Values.numbersUnder(stored, "rejected:"),
                Values.numbersUnder(stored, "observed:"),
                Values.numbersUnder(stored, "expired:"),
                Values.numbersUnder(stored, "unsummed:"),
                Values.numberIn(stored, "waiting"));
    }

    /** The latest rejected lines, oldest first. */
    public static List<Reject> rejects(Store store) {
        return Reads.text(store, HashNames.REJECTS, "latest")
                .lines()
                .map(Json::readObject)
                .map(reject -> new Reject(
                        new Place(Values.member(reject, "origin"), Values.numberIn(reject, "offset")),
                        Values.numberIn(reject, "line"),
                        Values.member(reject, "reason"),
                        Values.member(reject, "detail"),
                        Values.member(reject, "text")))
                .toList();
    }

    public static void write(Changes changes, Ledger ledger) {
        changes.put(HashNames.LEDGER, "read", ledger.read())
                .put(HashNames.LEDGER, "counted", ledger.counted())
                .put(HashNames.LEDGER, "skipped", ledger.skipped());
        if (ledger.waiting() == 0) {
            changes.remove(HashNames.LEDGER, "waiting");
        } else {
            changes.put(HashNames.LEDGER, "waiting", ledger.waiting());
        }
        writeSection("blocked:", ledger.blocked(), changes);
        writeSection("rejected:", ledger.rejected(), changes);
        writeSection("observed:", ledger.observed(), changes);
        writeSection("expired:", ledger.expired(), changes);
        writeSection("unsummed:", ledger.unsummed(), changes);
    }

    /** Removes what the ledger says of one count. */
    public static void forget(String count, Changes changes) {
        changes.remove(HashNames.LEDGER, "expired:" + count).remove(HashNames.LEDGER, "unsummed:" + count);
    }

    public static void addRejects(Changes changes, Store store, List<Reject> newer) {
        if (newer.isEmpty()) {
            return;
        }
        List<Reject> all = new ArrayList<>(newer.size() < Reject.KEPT ? rejects(store) : List.of());
        all.addAll(newer);
        List<Reject> kept = all.subList(Math.max(0, all.size() - Reject.KEPT), all.size());
        Stream<String> lines = kept.stream().map(reject -> Json.write(reject.json()));
        changes.put(HashNames.REJECTS, "latest", lines.collect(Collectors.joining("\n")));
    }

    private static void writeSection(String prefix, Map<String, Long> section, Changes changes) {
        section.forEach((name, lines) -> changes.put(HashNames.LEDGER, prefix + name, lines));
    }
}
