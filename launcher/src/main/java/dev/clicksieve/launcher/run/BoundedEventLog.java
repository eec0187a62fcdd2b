package dev.clicksieve.launcher.run;

import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerInterface;
import org.apache.spark.scheduler.SparkListenerJobEnd;

/**
 * Keeps Spark's event log, where a cluster turns it on, to a run's start, its first jobs and its end. Each batch is a
 * job, and twenty a second would write many gigabytes a day that no history server could load.
 */
final class BoundedEventLog implements AutoCloseable {
    private static final int MOST_JOBS = 100;

    private final SparkContext spark;
    private final AtomicInteger jobs = new AtomicInteger();
    private Optional<SparkListenerInterface> detached = Optional.empty();

    BoundedEventLog(SparkContext spark) {
        this.spark = spark;
        spark.addSparkListener(new SparkListener() {
            @Override
            public void onJobEnd(SparkListenerJobEnd job) {
                jobs.updateAndGet(ended -> Math.min(MOST_JOBS, ended + 1));
            }
        });
    }

    /** Stops the logging once enough jobs are in it. A listener cannot do that from its own thread. */
    void check() {
        if (detached.isEmpty() && jobs.get() == MOST_JOBS && spark.eventLogger().isDefined()) {
            detached = Optional.of(spark.eventLogger().get());
            detached.ifPresent(spark::removeSparkListener);
        }
    }

    /** Without the event of its end, a history server would list the run as incomplete. */
    @Override
    public void close() {
        detached.filter(unused -> !spark.isStopped()).ifPresent(spark::addSparkListener);
    }
}
