package dev.clicksieve.storage;

import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.expectation.Evidence;
import dev.clicksieve.domain.expectation.Expectations;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** The evidence about a pipeline's expectations in the store. Each is a JSON object under the expectation's id. */
record StoredEvidence(Map<String, Evidence> byId) {

    /** Leaves out the evidence about rules that the pipeline no longer has, which the next write deletes. */
    static StoredEvidence read(Pipeline pipeline, Store store) {
        Map<String, String> stored = store.entries(HashNames.EVIDENCE);
        return new StoredEvidence(Expectations.of(pipeline).stream()
                .map(verifier -> verifier.expectation().id())
                .filter(stored::containsKey)
                .collect(Collectors.toMap(id -> id, id -> Json.read(Values.member(stored, id), Evidence.class))));
    }

    /** Writes the sum of this and later evidence, and returns it. */
    StoredEvidence add(Map<String, Evidence> later, Changes changes) {
        Map<String, Evidence> sum = new HashMap<>(byId);
        later.forEach((id, evidence) -> sum.merge(id, evidence, Evidence::plus));
        if (!sum.equals(byId)) {
            changes.drop(HashNames.EVIDENCE);
            sum.forEach((id, evidence) -> changes.put(HashNames.EVIDENCE, id, Json.write(evidence)));
        }
        return new StoredEvidence(sum);
    }
}
