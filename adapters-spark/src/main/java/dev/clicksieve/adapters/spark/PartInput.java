package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.cycle.Part;
import dev.clicksieve.domain.reference.Reference;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/**
 * One task's part of a batch, with the lists and tables that it has been given so far.
 *
 * @param joined just the entries that this part asks for
 */
record PartInput(Part part, Map<String, DistributedReference.Broadcasted> shared, Map<String, Reference> joined)
        implements Serializable {
    PartInput(Part part) {
        this(part, Map.of(), Map.of());
    }

    PartInput with(Map<String, DistributedReference.Broadcasted> broadcasts) {
        return new PartInput(part, broadcasts, joined);
    }

    PartInput with(String name, Reference content) {
        Map<String, Reference> more = new HashMap<>(joined);
        more.put(name, content);
        return new PartInput(part, shared, more);
    }

    Map<String, Reference> references() {
        Map<String, Reference> references = new HashMap<>(joined);
        shared.forEach((name, broadcast) -> references.put(name, broadcast.content()));
        return references;
    }
}
