package dev.clicksieve.adapters.file;

import dev.clicksieve.adapters.file.output.FileFormat;
import dev.clicksieve.adapters.file.output.FileOutput;
import dev.clicksieve.adapters.file.output.OutputSearch;
import dev.clicksieve.adapters.file.output.RestatedOutput;
import dev.clicksieve.adapters.file.reference.VolumeFile;
import dev.clicksieve.adapters.file.source.FileLayouts;
import dev.clicksieve.adapters.file.source.FileReplay;
import dev.clicksieve.adapters.file.source.FileSource;
import dev.clicksieve.adapters.file.source.FilesIdentity;
import dev.clicksieve.adapters.file.volume.HadoopVolume;
import dev.clicksieve.adapters.file.volume.LocalVolume;
import dev.clicksieve.adapters.file.volume.LogNames;
import dev.clicksieve.adapters.file.volume.Volume;
import dev.clicksieve.application.explain.PastedLine;
import dev.clicksieve.application.lines.WrittenLines;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.application.port.Output;
import dev.clicksieve.application.port.Reading;
import dev.clicksieve.application.port.ReferenceFile;
import dev.clicksieve.application.port.ReferenceFiles;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.port.Replay;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.SourceIdentity;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.Timing;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * Finds files by the names that a pipeline gives them: a path, relative to a folder, or a Hadoop file system URI.
 *
 * @param hadoop settings for URIs, on top of Hadoop's own files
 */
@Api
public record FileLocations(String folder, Map<String, String> hadoop) implements ReferenceFiles {
    /** Why a pipeline that {@link Pipeline#needsArrivalTimes} cannot read files. */
    public static final String NEEDS_A_TIME =
            "a limit, a count with a window, or valid-from needs time.field here, as files do not say when a line arrived;"
                    + " name the field that has the click's time, or " + Timing.READ + " for the time of reading";

    public static final Duration USUAL_ROLL = Duration.ofMinutes(1);

    public static FileLocations in(Path folder) {
        return new FileLocations(folder.toAbsolutePath().normalize().toString(), Map.of());
    }

    /** Finds files relative to the working folder. */
    public static FileLocations here() {
        return in(Path.of(""));
    }

    private static boolean isUri(String location) {
        return location.matches("(?s)[a-zA-Z][a-zA-Z0-9+.-]+:/.*");
    }

    @Override
    public ReferenceFile at(String location) {
        return new VolumeFile(volumeOf(location), resolve(location), location);
    }

    /** Opens the log files that a file's or folder's name, or a glob, stands for. It refuses a missing folder. */
    public Source source(String location, Reading reading) {
        if (reading.pipeline().needsArrivalTimes()) {
            throw new Refusal(NEEDS_A_TIME);
        }
        return new FileSource(logs(location), reading.pipeline(), reading.drains(), System::nanoTime);
    }

    /** Opens log files as a sample to try a pipeline on, whatever the pipeline's own source is. */
    public Source sample(String location, Pipeline pipeline, Notices notices) {
        return new FileSource(logs(location), pipeline, true, System::nanoTime);
    }

    /** Opens those files for a recount. */
    public Replay replay(String location, Pipeline pipeline) {
        return new FileReplay(logs(location), pipeline);
    }

    /** The identity that a source of those files has. */
    public SourceIdentity identityOf(String location, Pipeline pipeline) {
        return new FilesIdentity(volumeOf(location), resolve(location), folder, pipeline);
    }

    /** Refuses files whose headers a run would refuse. */
    public void verifyLayouts(String location, Pipeline pipeline) {
        var unused = new FileLayouts(logs(location), pipeline).newestFirst();
    }

    /** Finds the layout that a run would read a line of those files by. It returns nothing if no file has lines yet. */
    public Optional<PastedLine> layOut(String location, Pipeline pipeline, String line) {
        return new FileLayouts(logs(location), pipeline).layOut(line);
    }

    /** Opens a folder to which the lines themselves are written, as JSON lines that are published once a minute. */
    public Output output(String location) {
        return output(location, OutputFormat.JSON, USUAL_ROLL);
    }

    /** Opens such a folder. A committed line waits up to {@code roll}, to be published in one file with later ones. */
    public Output output(String location, OutputFormat format, Duration roll) {
        return new FileOutput(
                volumeOf(location), resolve(location), FileFormat.valueOf(format.name()), roll, TimeSpan.ALL);
    }

    /** Takes a new or empty folder for the lines of a recount whose times lie in a range. It refuses any other. */
    public RestatedOutput restatedOutput(String location, OutputFormat format, TimeSpan range) {
        return new RestatedOutput(volumeOf(location), resolve(location), FileFormat.valueOf(format.name()), range);
    }

    /** The lines of a run's output folder, or of a recount's. */
    public WrittenLines linesIn(String location) {
        return new OutputSearch(volumeOf(location), resolve(location));
    }

    private LogNames logs(String location) {
        return new LogNames(volumeOf(location), resolve(location), folder);
    }

    private Volume volumeOf(String location) {
        if (location.matches("(?s)[^/]+://[^/:@]*:.*@.*")) {
            throw new Refusal("a file's URI is shown in logs and in status, so it cannot hold a password;"
                    + " give that in Hadoop's settings");
        }
        return isUri(location) ? new HadoopVolume(hadoop) : new LocalVolume();
    }

    private String resolve(String location) {
        return isUri(location)
                ? location.replaceFirst("(?<=[^/:])/+$", "")
                : Path.of(folder).resolve(location).normalize().toString();
    }
}
