package dev.clicksieve.adapters.spark;

import dev.clicksieve.domain.reference.Reference;
import java.io.Serializable;
import org.apache.spark.broadcast.Broadcast;

/** A version of a list or table, as Spark holds it. */
interface Held {
    void release();

    /** Whole, on every executor. */
    record Shared(Broadcast<Parcel<Reference>> broadcast) implements Held, Serializable {
        Reference content() {
            return broadcast.value().value();
        }

        @Override
        public void release() {
            broadcast.destroy();
        }
    }
}
