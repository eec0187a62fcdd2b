package dev.clicksieve.launcher.command;

import dev.clicksieve.application.lines.LineSearch;
import dev.clicksieve.application.lines.WrittenLine;
import dev.clicksieve.application.lines.WrittenLines;
import dev.clicksieve.application.port.Outage;
import dev.clicksieve.application.query.Results;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.launcher.print.LinePrinter;
import dev.clicksieve.launcher.settings.PipelineFile;
import dev.clicksieve.launcher.settings.UsageErrors;
import dev.clicksieve.storage.disk.DiskSort;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code lines FILE}. */
@Command(name = "lines", description = "Prints the lines behind a number, from the output folder.", sortOptions = false)
public final class LinesCommand extends PipelineCommand {
    /** A log of JSON may have any number of keys. */
    private static final int MOST_COLUMNS = 500;

    @Option(
            names = "--count",
            paramLabel = "NAME",
            description = "Only the lines that this count takes, by its own clocks.")
    private String count = "";

    @Option(names = "--measure", paramLabel = "MEASURE", description = "Only those that this measure of it takes.")
    private String measure = "";

    @Option(
            names = "--where",
            paramLabel = "FIELD=VALUE",
            description = "Only the lines with this value. It may be repeated.")
    private List<String> where = new ArrayList<>();

    @Option(names = "--from", paramLabel = "TIME", description = "Only lines from this time on.")
    private String from = "";

    @Option(names = "--to", paramLabel = "TIME", description = "Only lines before this time.")
    private String to = "";

    @Option(
            names = "--of",
            split = ",",
            paramLabel = "counted,blocked",
            description = "Default: both, or what the count takes.")
    private List<Outcome> of = new ArrayList<>();

    @Option(names = "--in", paramLabel = "DIR", description = "Read this folder of recount --output.")
    private String folder = "";

    @Option(names = "--format", paramLabel = "table|csv|json", description = "Default: table.")
    private Shape shape = Shape.TABLE;

    @Override
    void run(PipelineFile file) {
        if (!count.isEmpty()) {
            var unused = named("count", count, file.pipeline().counts(), Count::name);
        }
        if (folder.isEmpty() && !file.output().hasFolder()) {
            throw new UsageErrors(
                    path
                            + " writes no lines; give it output.files, or write them with recount --output DIR and add --in DIR");
        }
        LineSearch search = new LineSearch.Text(count, measure, of, from, to, where)
                .toSearch(file.pipeline())
                .getOrElseThrow(error -> new UsageErrors(error));
        print(
                search,
                folder.isEmpty()
                        ? file.files().linesIn(file.output().folder())
                        : file.filesHere().linesIn(folder));
        if (folder.isEmpty()) {
            tellOfChanges(search, file);
        } else {
            tell("That folder has only the range of its recount, and none of the lines that were read after it.");
        }
    }

    private void print(LineSearch search, WrittenLines output) {
        Comparator<WrittenLine> inOrder =
                Comparator.comparingLong(WrittenLine::millis).thenComparing(WrittenLine::id);
        Set<String> fields = new LinkedHashSet<>();
        AtomicBoolean hasSources = new AtomicBoolean();
        try (DiskSort<WrittenLine> found = new DiskSort<>(WrittenLine.class, inOrder, LinesCommand::sizeOf)) {
            long untimed = search.visit(output, line -> {
                synchronized (found) {
                    found.add(line);
                    fields.addAll(fields.size() < MOST_COLUMNS ? line.fields().keySet() : Set.of());
                    hasSources.compareAndSet(false, !line.source().isEmpty());
                }
            });
            // A line that a roll has moved during the search was found twice. Older output has no ids.
            Iterable<WrittenLine> lines = io.vavr.collection.Iterator.ofAll(found.sorted())
                    .slideBy(line -> line.id().isEmpty() ? new Object() : List.of(line.millis(), line.id()))
                    .map(io.vavr.collection.Seq::head);
            boolean isNarrow = shape == Shape.TABLE && !count.isEmpty();
            LinePrinter printer = new LinePrinter(
                    search.pipeline(), isNarrow ? search.fields() : List.copyOf(fields), hasSources.get(), lines);
            switch (shape) {
                case TABLE -> printer.table(out());
                case CSV -> printer.csv(out());
                case JSON -> printer.json(out());
            }
            out().flush();
            if (fields.isEmpty()) {
                tell("No line was found" + (where.isEmpty() ? "." : "; check the names and the values in --where."));
            }
            if (untimed > 0) {
                tell(
                        SafeText.number(untimed)
                                + " lines were left out, as an earlier release wrote them without a time; recount --output DIR writes them again, for --in DIR.");
            }
        }
    }

    private void tellOfChanges(LineSearch search, PipelineFile file) {
        try (Results results = new Results(file.job(this::tell))) {
            search.cautions(results).forEach(this::tell);
        } catch (Outage e) {
            tell(e.getMessage() + ", so it is not known whether the range was recounted");
        }
    }

    /** Each value costs the heap about as much as 50 characters do, beside its own. */
    private static int sizeOf(WrittenLine line) {
        return Stream.of(line.fields(), line.source())
                .flatMap(values -> values.values().stream())
                .mapToInt(value -> 50 + value.length())
                .sum();
    }
}
