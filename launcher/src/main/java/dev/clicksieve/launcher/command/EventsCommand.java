package dev.clicksieve.launcher.command;

import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.limit.LimitEvent;
import dev.clicksieve.launcher.print.JsonPrinter;
import dev.clicksieve.launcher.print.TextTable;
import dev.clicksieve.launcher.settings.PipelineFile;
import java.io.PrintWriter;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code events FILE}. */
@Command(name = "events", description = "Prints the latest bans and spent budgets, oldest first.")
public final class EventsCommand extends PipelineCommand {
    @Option(names = "--format", paramLabel = "text|json", description = "Default: text.")
    private Style style = Style.TEXT;

    @Override
    void run(PipelineFile file) {
        try (Results results = new Results(file.job(this::tell))) {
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

    static void print(List<LimitEvent> events, PrintWriter out) {
        TextTable table = new TextTable(column -> false).add("time", "type", "rule", "key");
        for (LimitEvent event : events) {
            table.add(
                    DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(event.time()),
                    event.type(),
                    event.rule(),
                    event.key(),
                    new TreeMap<>(event.details())
                            .entrySet().stream()
                                    .map(detail -> detail.getKey() + " " + detail.getValue())
                                    .collect(Collectors.joining(", ")));
        }
        table.print(out);
    }
}
