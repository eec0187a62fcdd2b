package dev.clicksieve.launcher.settings;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.adapters.redis.RedisAddress;
import dev.clicksieve.adapters.spark.Strategy;
import dev.clicksieve.adapters.sqlite.SqliteFile;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.explain.PastedLine;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.SourceStatus;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.sieve.ConfigError;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import io.vavr.collection.Seq;
import io.vavr.control.Validation;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * What a pipeline file says.
 *
 * @param files finds the files that it names, relative to its own folder
 * @param sources by name; the name is empty if the file has a single source without one
 * @param maxRate 0 for no cap
 */
public record PipelineFile(
        Pipeline pipeline,
        FileLocations files,
        Map<String, SourceSetting> sources,
        Store.Provider store,
        Store.Provider witness,
        OutputSetting output,
        Strategy strategy,
        Duration interval,
        long maxRate,
        Optional<Endpoint> dashboard) {
    private static final Duration USUAL_INTERVAL = Duration.ofMillis(50);

    /** Each batch stages and syncs files of its own, so there should not be many a second. */
    private static final Duration INTERVAL_WITH_FILES = Duration.ofSeconds(1);

    /** Reads and checks a file, and throws its {@link UsageErrors} if it has any. Opens nothing that it names. */
    public static PipelineFile read(Path file, Map<String, String> environment) {
        YamlDocument document = new YamlDocument(file, environment);
        Setting root = document.root()
                .allowing(
                        "name",
                        "source",
                        "sources",
                        "format",
                        "time",
                        "fields",
                        "only",
                        "blacklists",
                        "joins",
                        "limits",
                        "tables",
                        "counts",
                        "output",
                        "store",
                        "state",
                        "strategy",
                        "batch",
                        "dashboard");
        if (!root.isMapping()) {
            document.requireNoErrors();
        }
        List<InputSettings> inputs = InputSettings.allOf(root);
        Validation<Seq<ConfigError>, Pipeline> pipeline = RuleSettings.read(
                        root, inputs.stream().map(InputSettings::input).toList())
                .validate();
        List<String> failedPaths = document.pathsWithErrors();
        pipeline.swap()
                .forEach(configErrors -> configErrors.forEach(error -> document.reportError(error, failedPaths)));

        Path folder = document.folder;
        String name = root.get("name").text();
        Path state = folder.resolve(root.get("state").text(".clicksieve/" + name));
        FileLocations files = new FileLocations(folder.toString(), hadoopSettings());
        Map<String, SourceSetting> sources = new LinkedHashMap<>();
        inputs.forEach(input -> sources.put(input.name(), input.setting(files, state)));
        Store.Provider store = store(root.get("store").notLeftEmpty(), name, folder, state);
        Store.Provider witness =
                new SqliteFile(state.resolve(name + ".witness").normalize().toString());
        sources.forEach((input, source) -> {
            if (source instanceof SourceSetting.OfFiles
                    && pipeline.exists(valid -> valid.forInput(input).needsArrivalTimes())) {
                root.get(sectionThatNeedsTimes(pipeline.get()))
                        .reportError(SourceStatus.about(input, FileLocations.NEEDS_A_TIME));
            }
        });
        root.get("counts")
                .members()
                .values()
                .forEach(count -> count.get("publish")
                        .forbidUnless(
                                root.get("store").isPresent(),
                                "needs store to be a Redis, because the key is written in the same commit"));
        OutputSetting output = OutputSetting.read(root.get("output"));
        Strategy strategy = root.get("strategy").oneOf(Strategy.values());
        Setting batch = root.get("batch").allowing("interval", "max-rate");
        Duration interval = batch.get("interval").span(output.hasFolder() ? INTERVAL_WITH_FILES : USUAL_INTERVAL);
        long maxRate = batch.get("max-rate").number(0);
        Optional<Endpoint> dashboard =
                Optional.of(root.get("dashboard")).filter(Setting::isPresent).map(Endpoint::read);
        document.requireNoErrors();
        return new PipelineFile(
                pipeline.get(), files, sources, store, witness, output, strategy, interval, maxRate, dashboard);
    }

    /** The job without its output, which serves every command but a run. */
    public Job job(Notices notices) {
        return Job.of(pipeline, store).withWitness(witness).withFiles(files).withNotices(notices);
    }

    /** The job as a run gets it, except for the console. */
    public Job jobWithOutput(Notices notices) {
        Job job = job(notices).withMaxRate(maxRate);
        return output.hasFolder() ? job.withOutput(files.output(output.folder(), output.format(), output.roll())) : job;
    }

    /** Whether a run holds a port and a spool, which a second run on the same machine could not open. */
    public boolean hasSpool() {
        return sources.values().stream().anyMatch(SourceSetting.OfSocket.class::isInstance);
    }

    /** See {@link PastedLine.Reader}. */
    public PastedLine layOut(String input, String text) {
        Pipeline ofInput = pipeline.forInput(input);
        return PastedLine.of(text, ofInput, line -> layOutHeadless(input, ofInput, line));
    }

    private PastedLine layOutHeadless(String input, Pipeline ofInput, String line) {
        Optional<PastedLine> stated = ofInput.format().layout().map(layout -> new PastedLine(line, layout, List.of()));
        try {
            return (sources.get(input) instanceof SourceSetting.OfFiles logs
                            ? files.layOut(logs.location(), ofInput, line).or(() -> stated)
                            : stated)
                    .orElseThrow(
                            () -> new Refusal(
                                    "no file of the source has a header yet to name the fields; give the header above the line"));
        } catch (Refusal noFileToGoBy) {
            return stated.orElseThrow(() -> noFileToGoBy);
        }
    }

    /** {@code spark-submit} hands its settings over as system properties. */
    private static Map<String, String> hadoopSettings() {
        String prefix = "spark.hadoop.";
        return System.getProperties().stringPropertyNames().stream()
                .filter(name -> name.startsWith(prefix))
                .collect(Collectors.toMap(
                        name -> name.substring(prefix.length()), name -> System.getProperty(name, "")));
    }

    /** For files that are named on the command line. */
    public FileLocations filesHere() {
        return new FileLocations(FileLocations.here().folder(), files.hadoop());
    }

    private static Store.Provider store(Setting store, String name, Path folder, Path state) {
        try {
            if (store.isPresent()) {
                return new RedisAddress(store.text(), name, folder);
            }
        } catch (IllegalArgumentException e) {
            store.reportError(String.valueOf(e.getMessage()));
        }
        return new SqliteFile(state.resolve(name + ".sqlite").normalize().toString());
    }

    private static String sectionThatNeedsTimes(Pipeline pipeline) {
        if (!pipeline.keyedRules().isEmpty()) {
            return pipeline.limits().isEmpty() ? "joins" : "limits";
        }
        return pipeline.tables().stream().anyMatch(Table::isDated) ? "tables" : "counts";
    }
}
