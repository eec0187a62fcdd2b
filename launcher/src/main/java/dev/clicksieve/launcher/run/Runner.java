package dev.clicksieve.launcher.run;

import dev.clicksieve.adapters.spark.SparkRun;
import dev.clicksieve.adapters.web.Dashboard;
import dev.clicksieve.adapters.web.Subject;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.commit.RunStore;
import dev.clicksieve.application.cycle.Launch;
import dev.clicksieve.application.heartbeat.Ownership;
import dev.clicksieve.application.memory.DryRun;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.source.Sources;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.engine.reference.CompactContainers;
import dev.clicksieve.launcher.print.Progress;
import dev.clicksieve.launcher.settings.Endpoint;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** One run of a pipeline file, from opening its source to its last commit. */
public final class Runner {
    private final PipelineFile file;
    private final Progress progress;
    private final Options options;
    private Optional<Dashboard> dashboard = Optional.empty();
    private volatile boolean stopAsked;
    private volatile @Nullable SparkRun run;

    /** How to run. */
    public record Options(boolean drains, RunOptions allowed, boolean verbose) {}

    public Runner(PipelineFile file, Progress progress, Options options) {
        this.file = file;
        this.progress = progress;
        this.options = options;
    }

    /** Ends the run after the batch in flight. Any thread may call it, at any time. */
    public void stop() {
        stopAsked = true;
        Optional.ofNullable(run).ifPresent(SparkRun::stop);
    }

    /** Whether the run got as far as owning the pipeline. */
    public boolean hasStarted() {
        return run != null;
    }

    /** Runs to the end, showing the watcher the ledger as it grows, and returns the last. */
    public Ledger run(Consumer<Ledger> watcher) {
        SparkSettings settings = new SparkSettings(file, file.pipeline().name(), options.verbose());
        Job job = job();
        try (Launch launch = new Launch(job)) {
            try {
                Job stoppable = job.withNotices(new StartNotices(progress, launch::waitingFor, () -> stopAsked));
                return run(stoppable, prepare(stoppable), settings, launch, watcher);
            } catch (StartNotices.Stopped e) {
                progress.tell(Failures.messageOf(e));
                return launch.stopped();
            } catch (RuntimeException e) {
                launch.failed(e);
                throw e;
            } finally {
                progress.end();
                dashboard.ifPresent(page -> {
                    page.letViewersCatchUp();
                    page.close();
                });
            }
        }
    }

    /** Whatever is quick to check is checked before Spark takes its time to start. */
    private Sources prepare(Job job) {
        try (Results results = new Results(job);
                RunStore state = RunStore.open(job)) {
            results.verify();
            Sources sources = new Sources(job, file.sources());
            results.verify(sources::identity);
            Ownership.requireNoOtherRun(job, state.heartbeats());
            if (options.allowed().takesOver() && file.hasSpool()) {
                // The other run must end before this one can open its spool, so first make sure that this one can
                // start.
                DryRun.of(job, DryRun.NO_LINES, new CompactContainers()).close();
                Ownership.stopOtherRun(job, state.heartbeats());
            }
            dashboard = file.dashboard().map(this::serve);
            dashboard.map(Dashboard::announcement).ifPresent(progress::tell);
            return sources;
        }
    }

    private Ledger run(Job job, Sources sources, SparkSettings settings, Launch launch, Consumer<Ledger> watcher) {
        Reading reading =
                new Reading(file.pipeline(), options.drains(), options.allowed().skipsGaps(), progress);
        try (Source source = sources.open(reading);
                JavaSparkContext spark = settings.start();
                SparkRun started = SparkRun.start(spark, job, source, file.strategy(), file.interval())) {
            run = started;
            launch.started();
            progress.tell("Running " + file.pipeline().name() + " into " + file.store() + "."
                    + (spark.sc().uiWebUrl().isDefined()
                            ? " Spark's UI: " + spark.sc().uiWebUrl().get()
                            : ""));
            try (BoundedEventLog eventLog = new BoundedEventLog(spark.sc())) {
                started.await(heartbeat -> {
                    eventLog.check();
                    progress.show(started.ledger(), heartbeat, options.drains());
                    watcher.accept(started.ledger());
                    if (stopAsked) {
                        started.stop();
                    }
                });
            }
            if (stopAsked && options.drains()) {
                progress.tell("Stopped before the source was drained. The next run goes on from here.");
            }
            return started.ledger();
        }
    }

    private Dashboard serve(Endpoint page) {
        Subject subject = ServedFile.subjectOf(file);
        return new Dashboard(() -> subject, page.address(), page.token());
    }

    private Job job() {
        Job job = file.jobWithOutput(progress).withOptions(options.allowed());
        return file.output().printsClicks() ? job.withConsole(progress::clicks) : job;
    }
}
