package dev.clicksieve.domain.sieve;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.ListEdits;
import dev.clicksieve.domain.blacklist.Matcher;
import dev.clicksieve.domain.click.Clicks;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.click.Parsing;
import dev.clicksieve.domain.click.Stage;
import dev.clicksieve.domain.count.Cells;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Counting;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.limit.Claiming;
import dev.clicksieve.domain.limit.Claims;
import dev.clicksieve.domain.limit.Verdicts;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.table.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The pipeline at work: parse, only, block, limit, enrich, count. Its results depend on its arguments alone. Each block
 * of lines goes through one stage after another.
 *
 * <p>Limits need to see a whole batch in order, so a pipeline that has any reads each part twice: first for its {@link
 * #claims}, and then, with the verdicts on them, for its {@link #tally}.
 *
 * @param references one version of each blacklist and table, under {@link #keyOf}
 * @param now the time at which the batch was planned
 * @param maxCells how many cells a reading may gather before it gives up, incomplete
 */
public record Sieve(Pipeline pipeline, Map<String, Reference> references, Instant now, long maxCells) {

    /**
     * The outcome of reading some passages.
     *
     * @param reads one for each of them
     */
    public record Sieved(Tally tally, List<Parsing.Read> reads) {}

    public static String keyOf(Blacklist list) {
        return "list:" + list.name();
    }

    /** A list may have {@link ListEdits} under this key. */
    public static String editsKeyOf(Blacklist list) {
        return "edits:" + list.name();
    }

    public static String keyOf(Table table) {
        return "table:" + table.name();
    }

    /** What the clicks that get past the blacklists claim of the limits. */
    public Claims claims(List<? extends Passage> passages) {
        Clicks clicks = new Clicks(now, Optional.empty());
        Claiming claiming = new Claiming(pipeline.limits(), pipeline.zone(), clicks);
        List<Stage> stages = screening(clicks);
        stages.add(claiming);
        read(passages, clicks, stages);
        return hasRoom(stages) ? claiming.claims() : claiming.claims().markedIncomplete();
    }

    /** Takes the lines through every stage. The feed, if there is one, is told what becomes of each. */
    public Sieved tally(List<? extends Passage> passages, Verdicts verdicts, Optional<Consumer<Fate>> feed) {
        Clicks clicks = new Clicks(now, feed);

        Map<String, Map<Long, Cells>> counts = new HashMap<>();

        List<Stage> stages = screening(clicks);
        Verdicts.Enforcing limits = verdicts.stage(pipeline.limits(), clicks);
        stages.add(limits);
        for (Table table : pipeline.tables()) {
            stages.add(table.stage(clicks, reference(keyOf(table)), pipeline.usedColumns(table)));
        }

        for (Count count : pipeline.counts()) {
            Counting counting = new Counting(count, pipeline.zone(), clicks);
            counts.put(count.name(), counting.windows());
            stages.add(counting);
        }
        stages.add(clicks::count);

        List<Parsing.Read> reads = read(passages, clicks, stages);
        if (hasRoom(stages) && !limits.metTheSameClicks()) {
            throw new IllegalStateException("the lines of a batch changed between its two readings");
        }
        return new Sieved(new Tally(clicks.ledger(), counts, !hasRoom(stages)), reads);
    }

    /** The stages before the limits. */
    private List<Stage> screening(Clicks clicks) {
        List<Stage> stages = new ArrayList<>();
        pipeline.only().forEach(only -> stages.add(only.stage(clicks)));
        stages.add(pipeline.timing().stage(clicks, now));
        pipeline.blacklists().forEach(list -> stages.add(list.stage(clicks, matcherOf(list))));

        return stages;
    }

    private List<Parsing.Read> read(List<? extends Passage> passages, Clicks clicks, List<Stage> stages) {
        Set<String> needed = pipeline.ownFields();
        try {
            return passages.stream()
                    .map(passage -> new Parsing(clicks, passage.layout(), needed)
                            .read(
                                    new Place(passage.origin(), passage.offset()),
                                    passage::copyTo,
                                    () -> hasRoom(stages),
                                    () -> stages.forEach(Stage::run)))
                    .toList();
        } finally {
            stages.forEach(Stage::close);
        }
    }

    private boolean hasRoom(List<Stage> stages) {
        long cells = 0;
        for (Stage stage : stages) {
            cells += stage.cells();
        }
        return cells <= maxCells;
    }

    private Matcher matcherOf(Blacklist list) {
        Matcher built = (Matcher) reference(keyOf(list));
        return references.get(editsKeyOf(list)) instanceof ListEdits edits ? edits.applyTo(built) : built;
    }

    private Reference reference(String key) {
        return requireNonNull(references.get(key), key);
    }
}
