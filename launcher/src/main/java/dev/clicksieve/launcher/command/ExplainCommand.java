package dev.clicksieve.launcher.command;

import dev.clicksieve.application.query.Explanation;
import dev.clicksieve.launcher.print.Grid;
import dev.clicksieve.launcher.settings.Mistakes;
import dev.clicksieve.launcher.settings.PipelineFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code explain FILE LINE}. */
@Command(name = "explain", description = "Shows each stage's verdict on one line. Changes nothing.")
public final class ExplainCommand extends PipelineCommand {
    @Parameters(index = "1", paramLabel = "LINE", description = "The line, quoted for the shell.")
    private String line = "";

    @Override
    void run(PipelineFile file) {
        if (line.lines().count() > 1) {
            throw new Mistakes("explain takes one line; try several with check");
        }
        Grid grid = new Grid(column -> false);
        Explanation.of(file.job(this::tell), file.layout(), line)
                .steps(file.pipeline())
                .forEach(step -> grid.add(step.stage(), step.verdict()));
        grid.print(out());
    }
}
