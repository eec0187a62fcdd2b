package dev.clicksieve.launcher.command;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.explain.Explanation;
import dev.clicksieve.application.memory.DryRun;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.application.query.Row;
import dev.clicksieve.application.query.Status;
import dev.clicksieve.application.source.Sources;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.domain.time.Windowing;
import dev.clicksieve.domain.time.Windows;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.plan.PlanText;
import dev.clicksieve.engine.reference.CompactContainers;
import dev.clicksieve.launcher.print.JsonPrinter;
import dev.clicksieve.launcher.print.StatusPrinter;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.launcher.settings.SourceSetting;
import dev.clicksieve.launcher.settings.UsageErrors;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code check FILE [SAMPLE]}. */
@Command(name = "check", description = "Validates a pipeline, and tries it on a sample in memory. Changes nothing.")
public final class CheckCommand extends PipelineCommand {
    private static final int LINES_EXPLAINED = 3;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "SAMPLE",
            description = "A log file, folder or glob to try it on.")
    private String sample = "";

    @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
    private Style style = Style.TEXT;

    @Option(
            names = "--plan",
            description = "Print the stages that the engine takes each line through, and check nothing else.")
    private boolean printsPlan;

    @CommandLine.Mixin
    private SourceOption sampleSource = new SourceOption();

    @Override
    void run(PipelineFile file) {
        Pipeline pipeline = file.pipeline();
        if (printsPlan) {
            printPlan(pipeline);
            return;
        }
        requireThatARunWouldStart(file);
        pipeline.limits().stream()
                .filter(limit -> !limit.slides())
                .forEach(limit -> tellOfOddWindows("limit " + limit.name(), limit.windowing(pipeline.zone())));
        pipeline.counts().stream()
                .filter(Count::isWindowed)
                .forEach(count -> tellOfOddWindows("count " + count.name(), count.windowing(pipeline.zone())));
        tellOfBudgetsWithOtherDays(pipeline);
        file.sources().forEach((name, source) -> {
            if (sample.isEmpty() && source instanceof SourceSetting.OfFiles logs) {
                file.files().verifyLayouts(logs.location(), pipeline.forInput(name));
            }
        });
        // The notices are printed at the end, when it is known which of them still hold.
        Job job = file.job(sentence -> {}).forInput(sampleSource.nameIn(pipeline));
        try (Source source = open(file, job);
                Results results = DryRun.of(job, source, new CompactContainers())) {
            Map<String, Explanation> firstLines = sample.isEmpty() ? Map.of() : explainFirstLines(file, job);
            Status status = results.status();
            if (style == Style.JSON) {
                JsonPrinter.print(
                        Json.object(
                                "status", status.json(), "lines", firstLines, "counts", rowsByCount(pipeline, results)),
                        out());
            } else {
                printText(pipeline, firstLines, results);
                StatusPrinter.references(status, out());
            }
            out().flush();
            results.rejects().stream().limit(5).forEach(reject -> tell(RejectsCommand.describe(reject)));
            StatusPrinter.notices(status.notices(), err());
            requireReadable(status.ledger(), results);
        }
    }

    private void tellOfOddWindows(String rule, Windowing windowing) {
        Windows windows = windowing.windows();
        if (windows.startOnOddDays()) {
            long start = windows.startOf(Instant.now().getEpochSecond());
            tell("the present window of " + rule + " is from " + windowing.textOf(start) + " to "
                    + windowing.textOf(windows.after(start)) + "; 7d, 1mo and 1y follow the calendar");
        }
    }

    private void tellOfBudgetsWithOtherDays(Pipeline pipeline) {
        pipeline.counts().stream()
                .flatMap(count -> count.zone().field().stream())
                .findFirst()
                .ifPresent(field -> pipeline.limits().stream()
                        .filter(limit -> limit.isBudget() && limit.per().toDays() > 0)
                        .filter(limit -> limit.zone().equals(WindowZone.OF_THE_PIPELINE))
                        .forEach(limit -> tell("limit " + limit.name() + " has no zone, so a day of " + field
                                + " can spend two of its budgets; give it zone: " + field)));
    }

    private void printPlan(Pipeline pipeline) {
        if (!sample.isEmpty()) {
            throw new UsageErrors("--plan takes no sample");
        }
        Map<String, List<String>> plans = new LinkedHashMap<>();
        pipeline.perInput().forEach(one -> plans.put(one.input().name(), PlanText.of(Plan.of(one))));
        if (style == Style.JSON) {
            JsonPrinter.print(Json.object("plans", plans), out());
            return;
        }
        plans.forEach((source, lines) -> Stream.concat(
                        Stream.of("source " + source).filter(unused -> !source.isEmpty()), lines.stream())
                .map(SafeText::printable)
                .forEach(out()::println));
    }

    private Source open(PipelineFile file, Job job) {
        return sample.isEmpty() ? DryRun.NO_LINES : file.filesHere().sample(sample, job.pipeline(), this::tell);
    }

    private Map<String, Explanation> explainFirstLines(PipelineFile file, Job job) {
        try (Source source = open(file, job)) {
            return Explanation.ofFirstRecords(job, source, LINES_EXPLAINED);
        }
    }

    private static Map<String, Object> rowsByCount(Pipeline pipeline, Results results) {
        Map<String, Object> counts = new LinkedHashMap<>();
        for (Count count : pipeline.counts()) {
            counts.put(
                    count.name(),
                    results.rows(count.name()).stream().map(Row::json).toList());
        }
        return counts;
    }

    private void printText(Pipeline pipeline, Map<String, Explanation> firstLines, Results results) {
        firstLines.forEach((place, explanation) -> {
            out().println(SafeText.printable(place));
            ExplainCommand.print(explanation, out());
            out().println();
        });
        if (sample.isEmpty()) {
            out().println(path + " is valid.");
        } else {
            StatusPrinter.report(pipeline, results, out());
        }
    }

    /** A store that cannot be reached is reported but is no failure, so that a file can be checked in a build. */
    private void requireThatARunWouldStart(PipelineFile file) {
        try (Results stored = new Results(file.jobWithOutput(this::tell))) {
            stored.verify();
            stored.verify(() -> new Sources(file.job(this::tell), file.sources()).identity());
            stored.storedRules().edits().forEach(this::tell);
            stored.differencesFromRunningJob().forEach(this::tell);
            stored.singleTaskWarnings().forEach(this::tell);
        } catch (Outage e) {
            tell(e.getMessage() + ", so the file was not compared with the stored counts");
        }
    }
}
