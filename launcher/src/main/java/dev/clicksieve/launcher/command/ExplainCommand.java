package dev.clicksieve.launcher.command;

import dev.clicksieve.application.explain.Explanation;
import dev.clicksieve.application.explain.PastedLine;
import dev.clicksieve.launcher.print.TextTable;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.io.PrintWriter;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code explain FILE LINE}. */
@Command(name = "explain", description = "Shows each step's verdict on one line. Changes nothing.")
public final class ExplainCommand extends PipelineCommand {
    @Parameters(
            index = "1",
            paramLabel = "LINE",
            description = "The line or record, quoted for the shell. Its file's header may stand above it.")
    private String line = "";

    @CommandLine.Mixin
    private SourceOption source = new SourceOption();

    @Override
    void run(PipelineFile file) {
        String input = source.nameIn(file.pipeline());
        print(Explanation.ofPasted(file.job(this::tell).forInput(input), line, () -> file.layOut(input, line)), out());
        out().flush();
        if (!file.pipeline().keyedRules().isEmpty()) {
            tell(PastedLine.JUDGED_AS_NEW);
        }
    }

    static void print(Explanation explanation, PrintWriter out) {
        TextTable table = new TextTable(column -> false);
        explanation.steps().forEach(step -> table.add(step.stage(), step.verdict()));
        table.print(out);
    }
}
