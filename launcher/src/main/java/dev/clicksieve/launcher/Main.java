package dev.clicksieve.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.commit.ReleaseNumber;
import dev.clicksieve.application.port.Failures;
import dev.clicksieve.application.port.Refusal;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.launcher.command.BlacklistCommand;
import dev.clicksieve.launcher.command.CheckCommand;
import dev.clicksieve.launcher.command.CloseCommand;
import dev.clicksieve.launcher.command.CompletionCommand;
import dev.clicksieve.launcher.command.DashboardCommand;
import dev.clicksieve.launcher.command.DemoCommand;
import dev.clicksieve.launcher.command.EventsCommand;
import dev.clicksieve.launcher.command.ExplainCommand;
import dev.clicksieve.launcher.command.LinesCommand;
import dev.clicksieve.launcher.command.RecountCommand;
import dev.clicksieve.launcher.command.RejectsCommand;
import dev.clicksieve.launcher.command.ResetCommand;
import dev.clicksieve.launcher.command.RunCommand;
import dev.clicksieve.launcher.command.ShowCommand;
import dev.clicksieve.launcher.command.StatementCommand;
import dev.clicksieve.launcher.command.StatusCommand;
import dev.clicksieve.launcher.command.TableCommand;
import dev.clicksieve.launcher.run.DeployMode;
import dev.clicksieve.launcher.run.NativeLibraries;
import dev.clicksieve.launcher.settings.UsageErrors;
import java.io.BufferedWriter;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/**
 * The command line. It exits with 0 on success, 1 after a failure while running, and 2 for wrong usage or a wrong
 * pipeline file.
 */
@Command(
        name = "clicksieve",
        description = "Reads click logs, drops what is forbidden, and keeps exact live counts.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Main.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            DemoCommand.class,
            RunCommand.class,
            CheckCommand.class,
            ExplainCommand.class,
            ShowCommand.class,
            StatusCommand.class,
            DashboardCommand.class,
            RejectsCommand.class,
            EventsCommand.class,
            BlacklistCommand.class,
            TableCommand.class,
            RecountCommand.class,
            CloseCommand.class,
            StatementCommand.class,
            LinesCommand.class,
            ResetCommand.class,
            CompletionCommand.class
        })
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        if (!List.of(arguments).contains("--verbose")) {
            // Libraries' logs are off, and no time goes into setting them up.
            System.setProperty("slf4j.provider", "org.slf4j.helpers.NOP_FallbackServiceProvider");
            System.setProperty("slf4j.internal.verbosity", "ERROR");
        }
        NativeLibraries.unpackIntoScratchFolders();
        int status = execute(
                new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out, UTF_8))),
                new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true),
                arguments);
        // A full disk or a closed pipe has cut the results short.
        int ending = status == 0 && System.out.checkError() ? CommandLine.ExitCode.SOFTWARE : status;
        if (!DeployMode.isInsideYarn()) {
            System.exit(ending);
        } else if (ending != 0) {
            throw new Refusal(
                    "Clicksieve ended with status " + ending + "; the cause is in the driver's standard error");
        }
    }

    /** Runs one command in this JVM, and returns its exit status. */
    public static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        try {
            CommandLine line = new CommandLine(new Main());
            CommandLine.IParameterExceptionHandler usual = line.getParameterExceptionHandler();
            return line.setOut(out)
                    .setErr(err)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setExecutionExceptionHandler((failure, command, parsed) -> report(failure, err))
                    .setParameterExceptionHandler(
                            (failure, all) -> usual.handleParseException(firstMistakeIn(failure), all))
                    .execute(arguments);
        } finally {
            out.flush();
            err.flush();
        }
    }

    /** The value of an unknown option is taken for a parameter, which then seems to be the mistake. */
    private static CommandLine.ParameterException firstMistakeIn(CommandLine.ParameterException failure) {
        List<String> unknown = failure.getCommandLine().getUnmatchedArguments();
        return unknown.isEmpty() || !unknown.get(0).startsWith("-")
                ? failure
                : new CommandLine.UnmatchedArgumentException(failure.getCommandLine(), unknown);
    }

    private static int report(Exception failure, PrintWriter err) {
        if (failure instanceof UsageErrors errors) {
            errors.sentences().forEach(sentence -> err.println(SafeText.printable(sentence)));
            return CommandLine.ExitCode.USAGE;
        }
        err.println("clicksieve: " + SafeText.printable(Failures.messageOf(Failures.causeToShow(failure))));
        return CommandLine.ExitCode.SOFTWARE;
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"clicksieve " + ReleaseNumber.TEXT};
        }
    }
}
