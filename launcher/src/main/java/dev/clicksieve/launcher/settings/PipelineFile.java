package dev.clicksieve.launcher.settings;

import dev.clicksieve.adapters.file.FileLocations;
import dev.clicksieve.adapters.kafka.KafkaTopic;
import dev.clicksieve.adapters.redis.RedisAddress;
import dev.clicksieve.adapters.socket.SocketSource;
import dev.clicksieve.adapters.spark.Strategy;
import dev.clicksieve.adapters.sqlite.SqliteFile;
import dev.clicksieve.application.Job;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.sieve.ConfigError;
import dev.clicksieve.domain.sieve.Pipeline;
import io.vavr.collection.Seq;
import io.vavr.control.Validation;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a pipeline file says.
 *
 * @param files finds the files that it names, relative to its own folder
 * @param outputFolder empty for none
 * @param maxRate 0 for no cap
 */
public record PipelineFile(
        Pipeline pipeline,
        FileLocations files,
        SourceSetting source,
        Store.Provider store,
        Path state,
        boolean printsClicks,
        String outputFolder,
        Strategy strategy,
        Duration interval,
        long maxRate,
        Optional<Endpoint> dashboard) {
    private static final Duration USUAL_INTERVAL = Duration.ofMillis(50);

    /** Each batch leaves files of its own, so there should not be many a second. */
    private static final Duration INTERVAL_WITH_FILES = Duration.ofSeconds(1);

    /** Where the dashboard or the HTTP source is served. The token is empty if there is none. */
    public record Endpoint(InetSocketAddress address, String token) {
        @Override
        public String toString() {
            return address.toString();
        }
    }

    /** Reads and checks a file, and throws its {@link UsageErrors} if it has any. Opens nothing that it names. */
    public static PipelineFile read(Path file, Map<String, String> environment) {
        YamlDocument document = new YamlDocument(file, environment);
        Setting root = document.root()
                .allowing(
                        "name",
                        "source",
                        "format",
                        "time",
                        "fields",
                        "only",
                        "blacklists",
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
        Validation<Seq<ConfigError>, Pipeline> pipeline =
                RuleSettings.read(root).validate();
        List<String> failedPaths = document.pathsWithErrors();
        pipeline.swap()
                .forEach(configErrors -> configErrors.forEach(error -> document.reportError(error, failedPaths)));

        Path folder = document.folder;
        String name = root.get("name").text();
        Path state = folder.resolve(root.get("state").text(".clicksieve/" + name));
        SourceSetting source = source(root);
        Store.Provider store = store(root.get("store").notLeftEmpty(), name, folder, state);
        if (source instanceof SourceSetting.OfFiles && pipeline.exists(Pipeline::needsArrivalTimes)) {
            root.get("limits").reportError(FileLocations.LIMITS_NEED_A_TIME);
        }
        Setting output = root.get("output").allowing("console", "files");
        boolean printsClicks = output.get("console").flag();
        String outputFolder = output.get("files").text();
        Strategy strategy = Strategy.valueOf(
                root.get("strategy").oneOf("broadcast", "join", "sql").toUpperCase(Locale.ROOT));
        Setting batch = root.get("batch").allowing("interval", "max-rate");
        Duration interval = batch.get("interval").span(outputFolder.isEmpty() ? USUAL_INTERVAL : INTERVAL_WITH_FILES);
        long maxRate = batch.get("max-rate").number(0);
        Optional<Endpoint> dashboard =
                Optional.of(root.get("dashboard")).filter(Setting::isPresent).map(PipelineFile::endpoint);
        document.requireNoErrors();
        return new PipelineFile(
                pipeline.get(),
                new FileLocations(folder.toString(), hadoopSettings()),
                source,
                store,
                state,
                printsClicks,
                outputFolder,
                strategy,
                interval,
                maxRate,
                dashboard);
    }

    /** The job without its output, which serves every command but a run. */
    public Job job(Notices notices) {
        return Job.of(pipeline, store).withFiles(files).withNotices(notices);
    }

    /** The job as a run gets it, except for the console. */
    public Job jobWithOutput(Notices notices) {
        Job job = job(notices).withMaxRate(maxRate);
        return outputFolder.isEmpty() ? job : job.withOutput(files.output(outputFolder));
    }

    /** Whether a run holds a port or a spool, which a second run on the same machine could not open. */
    public boolean holdsPorts() {
        return source instanceof SourceSetting.OfSocket || dashboard.isPresent();
    }

    /** How a line of this pipeline's source is laid out. For CSV files, the first file says. */
    public Layout layout() {
        Optional<Layout> stated = pipeline.format().layout();
        try {
            if (source instanceof SourceSetting.OfFiles logs) {
                stated = files.layoutOf(logs.location(), pipeline).or(pipeline.format()::layout);
            }
        } catch (Refusal noFileToGoBy) {
            return stated.orElseThrow(() -> noFileToGoBy);
        }
        return stated.orElseThrow(() -> new Refusal("no file of the source has a header yet to name the fields"));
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

    private static SourceSetting source(Setting root) {
        Setting source = root.get("source").required().allowing("files", "listen", "connect", "http", "kafka");
        List<String> kinds = Stream.of("files", "listen", "connect", "http", "kafka")
                .filter(kind -> source.get(kind).isPresent())
                .toList();
        if (kinds.size() != 1) {
            if (source.isMapping()) {
                source.reportError("must have exactly one of files, listen, connect, http and kafka");
            }
            return new SourceSetting.OfFiles("");
        }
        String kind = kinds.get(0);
        Setting format = root.get("format");
        boolean hasHeader =
                (format.isMapping() ? format.get("type") : format).text().matches("(?i)csv|w3c");
        if (hasHeader && !kind.equals("files") && format.get("fields").texts().isEmpty()) {
            format.get("fields").reportError("is required, as only files have a header");
        }
        return switch (kind) {
            case "files" -> new SourceSetting.OfFiles(source.get(kind).text());
            case "kafka" ->
                new SourceSetting.OfKafka(topic(source.get(kind).allowing("servers", "topic", "properties")));
            case "http" -> {
                Endpoint endpoint = endpoint(source.get(kind));
                yield new SourceSetting.OfSocket(endpoint.address(), SocketSource.Transport.HTTP, endpoint.token());
            }
            default ->
                new SourceSetting.OfSocket(
                        source.get(kind).address(), SocketSource.Transport.valueOf(kind.toUpperCase(Locale.ROOT)), "");
        };
    }

    private static KafkaTopic topic(Setting kafka) {
        Map<String, String> properties = new HashMap<>();
        kafka.get("properties").members().forEach((name, value) -> {
            properties.put(name, value.text());
            if (!KafkaTopic.FIXED.getOrDefault(name, value.text()).equals(value.text())) {
                value.reportError("must stay " + KafkaTopic.FIXED.get(name) + ", as exact counts depend on it");
            }
        });
        return new KafkaTopic(
                String.join(",", kafka.get("servers").required().texts()),
                kafka.get("topic").required().text(),
                properties);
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

    private static Endpoint endpoint(Setting server) {
        Setting listen = server.isMapping()
                ? server.allowing("listen", "token").get("listen").required()
                : server;
        Endpoint endpoint = new Endpoint(listen.address(), server.get("token").text());
        if (server.get("token").isWritten() && endpoint.token().isBlank()) {
            server.get("token").reportErrorOnce("is empty; give it a value, or leave the key out");
        } else if (endpoint.token().isEmpty()
                && !endpoint.address().getHostString().matches("(?i)localhost|127(\\.\\d+){3}|::1")) {
            server.reportError(
                    "can be reached from other machines, so it needs a token: {listen: ADDRESS, token: \"${TOKEN}\"}");
        }
        return endpoint;
    }
}
