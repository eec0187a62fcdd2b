package dev.clicksieve.application.query;

import dev.clicksieve.application.commit.LogRange;
import dev.clicksieve.application.join.JoinsProgress;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.table.DatedVersion;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;

/** What the store knows of how its numbers came about. It changes nothing, and works beside a running job. */
public interface History {
    /** Visits the ranges of all lines that have been committed. A range may be visited twice. */
    void forEachRange(Consumer<LogRange> visitor);

    /** Why the store may have {@link LogRange#UNRECORDED} lines, in words that follow "because". */
    String whyUnrecorded();

    /**
     * The versions of a table that have judged clicks of this span.
     *
     * @param todays stands for the last version wherever it has the same rows in force
     */
    Set<String> versionsOf(Table table, TimeSpan span, Optional<DatedVersion> todays);

    /** The click times for which the budgets have no whole record of what they blocked. */
    TimeSpans timesWithoutBlocks();

    /** The second after the latest click time, if there has been a click. */
    OptionalLong endOfClicks();

    /** The starts of the windows that a limit remembers. */
    Set<Long> windowsOf(Limit limit);

    /** Whether the pipeline has changed what a stored count, or one of its measures, means. */
    boolean hasNewMeaning(Count count);

    boolean hasNewMeaning(Limit limit);

    /** It has only the joins whose stored partners mean what the pipeline says. */
    JoinsProgress joins();

    /** The names of the stored counts, whether or not the pipeline has them. */
    Set<String> storedCounts();

    /** How many rows a stored count has in all its windows. */
    long rowsOf(String count);

    /** Oldest first. */
    List<RecountRecord> recounts();
}
