package dev.clicksieve.storage;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.text.Json;
import java.util.Map;
import java.util.stream.Collectors;

/** The evidence about a pipeline's expectations in the store. Each is a JSON object under the expectation's id. */
final class StoredEvidence {
    private StoredEvidence() {}

    static Map<String, Evidence> read(Store store) {
        return store.entries(HashNames.EVIDENCE).entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, stored -> Json.read(stored.getValue(), Evidence.class)));
    }

    /** Replaces all the evidence, so that none is left of the rules that the pipeline no longer has. */
    static void write(Map<String, Evidence> byId, Changes changes) {
        changes.drop(HashNames.EVIDENCE);
        byId.forEach((id, evidence) -> changes.put(HashNames.EVIDENCE, id, Json.write(evidence)));
    }
}
