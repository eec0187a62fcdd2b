package dev.clicksieve.application.cycle;

import dev.clicksieve.application.port.Output;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.limit.Claims;
import dev.clicksieve.domain.limit.Verdicts;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Sieve;
import java.io.Serializable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The work that an executor does on each part of one batch. It writes nothing that counts until the driver commits, so
 * it may be run any number of times.
 *
 * @param prints whether counted clicks are brought back for the console
 */
public record PartProcessor(
        Pipeline pipeline,
        Output.Commit batch,
        Instant planned,
        long maxCells,
        @Nullable Output output,
        boolean prints) implements Serializable {

    public boolean hasLimits() {
        return !pipeline.limits().isEmpty();
    }

    public Claims claims(Part part, Map<String, Reference> references) {
        return new Sieve(pipeline, references, planned, maxCells).claims(part.slices());
    }

    public BatchResult outcome(Part part, Map<String, Reference> references, Verdicts verdicts) {
        Sieve sieve = new Sieve(pipeline, references, planned, maxCells);
        List<String> printed = new ArrayList<>();
        try (Output.Stage stage = output == null ? null : output.stage(batch, part.number())) {
            Consumer<Fate> feed = fate -> {
                if (stage != null && !(fate instanceof Fate.Skipped || fate instanceof Fate.Observed)) {
                    stage.write(fate);
                }
                if (prints && fate instanceof Fate.Counted counted) {
                    printed.add(printed(counted.click()));
                }
            };
            Sieve.Sieved sieved =
                    sieve.tally(part.slices(), verdicts, Optional.of(feed).filter(unused -> prints || stage != null));
            return BatchResult.of(part, sieved, printed, stage == null ? "" : stage.finish());
        }
    }

    /**
     * Reads a part only for what the references are asked. Later lists and tables may be missing, and are left out with
     * the limits and counts.
     */
    public void probe(Part part, Map<String, Reference> references) {
        Pipeline screening = new Pipeline(
                pipeline.name(),
                pipeline.format(),
                pipeline.timing(),
                pipeline.only(),
                pipeline.blacklists().stream()
                        .filter(list -> references.containsKey(Sieve.keyOf(list)))
                        .toList(),
                List.of(),
                pipeline.tables().stream()
                        .filter(table -> references.containsKey(Sieve.keyOf(table)))
                        .toList(),
                List.of());
        var unused = new Sieve(screening, references, planned, maxCells)
                .tally(part.slices(), Verdicts.NONE, Optional.empty());
    }

    /** The line as it came, then what the tables added. */
    private String printed(Click click) {
        StringBuilder line = new StringBuilder(click.line());
        click.fields().forEach((field, value) -> {
            if (pipeline.tableOf(field).isPresent()) {
                line.append("  ").append(field).append('=').append(value);
            }
        });
        return line.toString();
    }
}
