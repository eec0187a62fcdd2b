package dev.clicksieve.launcher.command;

import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.launcher.settings.UsageErrors;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A command whose first argument is a pipeline file. */
@SuppressWarnings("NullAway.Init") // picocli sets the fields.
abstract class PipelineCommand implements Runnable {
    @Spec
    private CommandSpec spec;

    @Parameters(index = "0", paramLabel = "FILE", description = "The pipeline file.")
    Path path;

    /** For commands that print either for people or for programs. */
    enum Style {
        TEXT,
        TABLE,
        JSON
    }

    /** For commands that print rows. */
    enum Shape {
        TABLE,
        CSV,
        JSON
    }

    abstract void run(PipelineFile file);

    @Override
    public final void run() {
        run(PipelineFile.read(path, System.getenv()));
    }

    PrintWriter out() {
        return spec.commandLine().getOut();
    }

    PrintWriter err() {
        return spec.commandLine().getErr();
    }

    void tell(String sentence) {
        err().println(SafeText.printable(sentence));
    }

    /** Returns the choice that has this name, or throws a usage error that lists the names. */
    static <T> T named(String kind, String name, List<T> choices, Function<T, String> nameOf) {
        String names = choices.stream().map(nameOf).collect(Collectors.joining(", "));
        return choices.stream()
                .filter(choice -> nameOf.apply(choice).equals(name))
                .findFirst()
                .orElseThrow(() -> new UsageErrors("the pipeline has no " + kind + " named " + SafeText.quoted(name)
                        + (names.isEmpty() ? "" : "; it has " + names)));
    }

    /** Checks the name of a count that the pipeline file has, or that only the store still has. */
    static String knownCount(String name, Pipeline pipeline, Results results) {
        Stream<String> names =
                Stream.concat(pipeline.counts().stream().map(Count::name), results.storedCounts().stream());
        return named("count", name, names.distinct().toList(), Function.identity());
    }

    /** Refuses a list or table that is not kept in the store. The refusal ends with where its content is instead. */
    void requireStored(Origin origin, String refusal) {
        Origin whole = origin instanceof Origin.Column column ? column.file() : origin;
        if (whole instanceof Origin.File file) {
            throw new UsageErrors(refusal + file.location());
        } else if (!(whole instanceof Origin.Stored)) {
            throw new UsageErrors(refusal + (whole instanceof Origin.External ? whole : path));
        }
    }

    static Duration span(String option, String text) {
        return Durations.parse(text).orElseThrow(() -> new UsageErrors(option + " takes a span such as 30s, 1h or 7d"));
    }

    /** Warns if nearly all of these lines were rejected, and fails if all were. */
    void requireReadable(Ledger lines, Results results) {
        if (lines.isMostlyRejected()) {
            tell(lines.alarm(results.rejects()));
        }
        if (lines.read() > 0 && lines.allRejected() == lines.read()) {
            throw new Refusal(
                    lines.rejected().containsKey(Reason.TOO_LATE.label())
                            ? "no line was counted, as a limit had forgotten the windows of these clicks; run clicksieve recount to count them"
                            : "no line could be read; check the pipeline's format and time");
        }
    }
}
