package dev.clicksieve.adapters.spark;

import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.reference.Depot;
import dev.clicksieve.application.reference.FileVersion;
import dev.clicksieve.domain.reference.Reference;
import org.apache.spark.api.java.JavaSparkContext;

/** Broadcasts lists and tables or, under a join strategy, spreads those that a join can serve. */
record SparkDepot(JavaSparkContext spark, Strategy strategy) implements Depot<Held> {
    @Override
    public Held keep(Reference content) {
        return new Held.Shared(spark.broadcast(new Parcel<>(content)));
    }

    @Override
    public Kept<Held> load(FileVersion version, Notices notices) {
        if (strategy == Strategy.BROADCAST || !version.isJoinable()) {
            return Depot.super.load(version, notices);
        }
        try {
            return Spread.load(spark, version, strategy);
        } catch (Exception e) {
            Throwable cause = Failures.telling(e);
            throw cause instanceof Refusal refusal ? refusal : new Outage(Failures.wordsFor(cause), e);
        }
    }

    @Override
    public void release(Held handle) {
        handle.release();
    }
}
