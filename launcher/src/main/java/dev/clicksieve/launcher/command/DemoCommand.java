package dev.clicksieve.launcher.command;

import dev.clicksieve.application.RunOptions;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.launcher.demo.DemoFolder;
import dev.clicksieve.launcher.demo.Traffic;
import dev.clicksieve.launcher.print.Progress;
import dev.clicksieve.launcher.print.StatusPrinter;
import dev.clicksieve.launcher.run.Runner;
import dev.clicksieve.launcher.run.Signals;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code demo}. */
@Command(name = "demo", description = "Runs a billing job on a made-up tracker log, with a live page.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
public final class DemoCommand implements Callable<Integer> {
    private static final Duration WITHOUT_TERMINAL = Duration.ofSeconds(20);
    private static final Duration FOR_EVER = Duration.ofDays(36_500);

    @Spec
    private CommandSpec spec;

    @Option(
            names = "--for",
            paramLabel = "SPAN",
            description = "How long to run. Default: until Ctrl-C on a terminal, else 20s.")
    private String span = "";

    private volatile boolean interrupted;
    private @Nullable Instant end;

    @Override
    public Integer call() throws IOException {
        Duration length = !span.isEmpty()
                ? PipelineCommand.span("--for", span)
                : Progress.isTerminal() ? FOR_EVER : WITHOUT_TERMINAL;
        PrintWriter out = spec.commandLine().getOut();
        Progress progress = new Progress(out, spec.commandLine().getErr());
        try (DemoFolder folder = new DemoFolder()) {
            PipelineFile file = PipelineFile.read(folder.pipelineFile(), Map.of());
            progress.tell("Pipeline file: " + folder.pipelineFile());
            progress.tell("Blacklist (edit it, and watch): " + folder.blacklist());
            progress.tell("Budgets (raise one that has run out): " + folder.budgets());
            Runner runner = new Runner(file, progress, new Runner.Options(false, RunOptions.NONE, false));
            Traffic traffic = new Traffic(folder.sourcePort());
            Signals.onStop(() -> interrupted = true);
            runner.run(ledger -> {
                if (end == null) {
                    end = Instant.now().plus(length);
                    Thread sender = new Thread(traffic, "clicksieve-traffic");
                    sender.setDaemon(true);
                    sender.start();
                } else if ((interrupted || Instant.now().isAfter(end)) && traffic.endsWith(ledger.read())) {
                    runner.stop();
                }
            });
            try (Results results = new Results(file.job(progress))) {
                StatusPrinter.report(file.pipeline(), results, out);
                if (!results.events().isEmpty()) {
                    out.println();
                    EventsCommand.print(results.events(), out);
                }
            }
        }
        return 0;
    }
}
