package dev.clicksieve.launcher.command;

import dev.clicksieve.domain.sieve.Input;
import dev.clicksieve.domain.sieve.Pipeline;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option that says which of several sources some lines are from. */
final class SourceOption {

    @Option(
            names = "--source",
            paramLabel = "NAME",
            description = "The source whose format the lines have. Default: the first.")
    private @Nullable String name;

    String nameIn(Pipeline pipeline) {
        return name == null
                ? pipeline.input().name()
                : PipelineCommand.named("source", name, pipeline.inputs(), Input::name)
                        .name();
    }
}
