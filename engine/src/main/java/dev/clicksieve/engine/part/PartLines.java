package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.Part;
import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.engine.join.Seekers;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.read.ClickFeed;
import dev.clicksieve.engine.read.Feed;
import dev.clicksieve.engine.read.ReleasedFeed;
import dev.clicksieve.engine.read.SliceFeed;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * The lines of one part of a batch, which are all of one source.
 *
 * @param answered goes to the driver with the part's summary
 */
public record PartLines(List<Feed> feeds, Seekers.Summary answered) implements Serializable {

    public PartLines(List<Feed> feeds) {
        this(feeds, Seekers.Summary.NONE);
    }

    public static PartLines of(List<Slice> slices) {
        return new PartLines(slices.stream().<Feed>map(SliceFeed::new).toList());
    }

    public static List<PartLines> ofEach(List<Part> parts) {
        return parts.stream().map(part -> of(part.slices())).toList();
    }

    /** Only the limits and counts apply to clicks, so they need no list or table. They can be read once. */
    public static PartLines ofClicks(String origin, Iterator<Click> clicks) {
        return new PartLines(List.of(new ClickFeed(origin, clicks)));
    }

    /** The lines of each log must stand together. */
    public static PartLines ofReleased(List<HeldLine> lines) {
        List<Feed> feeds = new ArrayList<>();
        for (int from = 0, to = 1; from < lines.size(); to++) {
            if (to == lines.size()
                    || !lines.get(to).log().equals(lines.get(to - 1).log())) {
                feeds.add(new ReleasedFeed(List.copyOf(lines.subList(from, to))));
                from = to;
            }
        }
        return new PartLines(feeds);
    }

    boolean areReleased() {
        return feeds.stream().anyMatch(Feed::isReleased);
    }

    /** A line may have waited for longer than its source was in the pipeline. */
    Plan planOf(Pipeline pipeline) {
        if (feeds.stream().anyMatch(feed -> feed.log().isEmpty())) {
            return Plan.ofClicks(pipeline);
        }
        String input = feeds.stream()
                .findFirst()
                .flatMap(Feed::log)
                .map(HeldLine.Log::input)
                .orElse("");
        boolean isGone = areReleased()
                && pipeline.inputs().stream().noneMatch(other -> other.name().equals(input));
        return Plan.of(input.isEmpty() || isGone ? pipeline : pipeline.forInput(input));
    }
}
