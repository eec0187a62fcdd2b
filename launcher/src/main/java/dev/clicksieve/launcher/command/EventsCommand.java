package dev.clicksieve.launcher.command;

import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.launcher.print.JsonPrinter;
import dev.clicksieve.launcher.print.TextTable;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code events FILE}. */
@Command(name = "events", description = "Prints the latest bans, warnings and spent budgets, oldest first.")
public final class EventsCommand extends PipelineCommand {
    private static final Duration POLL = Duration.ofMillis(200);

    @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
    private Style style = Style.TEXT;

    @Option(names = "--follow", description = "Go on printing events as they come, one a line.")
    private boolean follow;

    @Override
    void run(PipelineFile file) {
        try (Results results = new Results(file.job(this::tell))) {
            if (follow) {
                follow(results.newEvents());
                return;
            }
            List<LimitEvent> events = results.events();
            if (style == Style.JSON) {
                JsonPrinter.print(events.stream().map(LimitEvent::fields).toList(), out());
            } else if (events.isEmpty()) {
                tell("There has been no event.");
            } else {
                print(events, out());
            }
        }
    }

    /** It ends once nobody reads its output. A store that is down at the start is an error, and later it is waited for. */
    private void follow(Supplier<List<LimitEvent>> newEvents) {
        printLines(newEvents.get());
        for (boolean wasDown = false; !out().checkError(); ) {
            LockSupport.parkNanos(POLL.toNanos());
            try {
                printLines(newEvents.get());
                wasDown = false;
            } catch (Outage e) {
                if (!wasDown) {
                    tell(e.getMessage() + "; waiting for it");
                }
                wasDown = true;
            }
        }
    }

    private void printLines(List<LimitEvent> events) {
        for (LimitEvent event : events) {
            if (style == Style.JSON) {
                JsonPrinter.print(event.fields(), out());
            } else {
                out().println(SafeText.printable(String.join("  ", cellsOf(event))));
            }
        }
    }

    static void print(List<LimitEvent> events, PrintWriter out) {
        TextTable table = new TextTable(column -> false).add("time", "type", "rule", "key");
        events.forEach(event -> table.add(cellsOf(event)));
        table.print(out);
    }

    private static List<String> cellsOf(LimitEvent event) {
        return List.of(
                DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(event.time()),
                event.type(),
                event.rule(),
                event.key(),
                new TreeMap<>(event.details())
                        .entrySet().stream()
                                .map(detail -> detail.getKey() + " " + detail.getValue())
                                .collect(Collectors.joining(", ")));
    }
}
