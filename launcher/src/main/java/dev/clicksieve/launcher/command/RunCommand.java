package dev.clicksieve.launcher.command;

import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.launcher.print.Progress;
import dev.clicksieve.launcher.print.StatusPrinter;
import dev.clicksieve.launcher.run.Machine;
import dev.clicksieve.launcher.run.Runner;
import dev.clicksieve.launcher.run.Signals;
import dev.clicksieve.launcher.settings.PipelineFile;
import io.vavr.control.Try;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code run FILE}. */
@Command(name = "run", description = "Runs a pipeline until it is stopped.")
public final class RunCommand extends PipelineCommand {
    private static final int FAIR_SAMPLE = 20;

    @Option(names = "--drain", description = "End once everything that the source holds is committed.")
    private boolean drain;

    @Option(
            names = "--skip-gap",
            description = "Go on past lines or counts that have been lost and cannot be read again.")
    private boolean skipGap;

    @Option(names = "--take-over", description = "Replace a run of this pipeline that is alive.")
    private boolean takeOver;

    @Option(names = "--new-source", description = "Go on with the stored counts, though the source is another one.")
    private boolean newSource;

    @Option(
            names = "--accept-meaning",
            paramLabel = "COUNT",
            description = "Go on with this count's stored windows under its new meaning. It may be repeated.")
    private List<String> acceptedCounts = new ArrayList<>();

    @Option(names = "--verbose", description = "Show the logs of Spark and the other libraries.")
    private boolean verbose;

    @Override
    void run(PipelineFile file) {
        acceptedCounts.forEach(name -> named("count", name, file.pipeline().counts(), Count::name));
        Progress progress = new Progress(out(), err());
        RunOptions allowed = new RunOptions(takeOver, newSource, skipGap, Set.copyOf(acceptedCounts), Machine.name());
        Runner runner = new Runner(file, progress, new Runner.Options(drain, allowed, verbose));
        Signals.onStop(runner::stop);
        try (Results results = new Results(file.job(progress))) {
            Ledger before = results.status().ledger();
            Ledger after = runToItsEnd(runner, results);
            Ledger added = after.since(before);
            progress.tell(Progress.summary(added, after.waiting())
                    + (before.read() > 0 ? " (" + SafeText.number(after.read()) + " read in all runs)" : ""));
            // A few rejected lines after many good ones are no sign that the pipeline is wrong.
            if (drain && (added.read() >= FAIR_SAMPLE || after.isMostlyRejected())) {
                requireReadable(added, results);
            }
        }
    }

    /** A drain ends with the notices, also if it fails, as nobody may look at {@code status} afterwards. */
    private Ledger runToItsEnd(Runner runner, Results results) {
        String failure = "";
        try {
            return runner.run(ledger -> {});
        } catch (RuntimeException e) {
            failure = Failures.messageOf(Failures.causeToShow(e));
            throw e;
        } finally {
            if (drain && runner.hasStarted()) {
                printNoticesBeside(failure, results);
            }
        }
    }

    /** If the store has gone away, the run's own failure is the one to report. */
    private void printNoticesBeside(String failure, Results results) {
        Try.of(results::status)
                .forEach(status -> StatusPrinter.notices(StatusPrinter.noticesBeside(failure, status), err()));
    }
}
