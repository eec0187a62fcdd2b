package dev.clicksieve.adapters.spark;

import dev.clicksieve.domain.reference.Reference;
import java.io.Serializable;
import org.apache.spark.broadcast.Broadcast;

/** A version of a list or table, as Spark holds it. */
interface DistributedReference {
    void release();

    /** A version that every executor holds whole. */
    record Broadcasted(Broadcast<KryoSafe<Reference>> broadcast) implements DistributedReference, Serializable {
        Reference content() {
            return broadcast.value().value();
        }

        @Override
        public void release() {
            broadcast.destroy();
        }
    }
}
