package dev.clicksieve.application.recount;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.Surroundings;
import dev.clicksieve.application.port.FakeReplay;
import dev.clicksieve.application.port.TestClock;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.recount.RecountScope;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.time.TimeSpan;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class PreconditionsTest {
    private static final long TODAY =
            TestClock.START.truncatedTo(ChronoUnit.DAYS).getEpochSecond();
    private static final TimeSpan YESTERDAY = new TimeSpan(TODAY - 86_400, TODAY);

    private final FakeHistory history = new FakeHistory();
    private final Job job = new Surroundings()
            .job(Surroundings.words()
                    .table(Table.of("ads", "word"))
                    .limit(Limit.of("once", 1, Duration.ofDays(1), "word"))
                    .count(Count.of("spend").per(Duration.ofHours(1)).summing("ads.cpc"))
                    .count(Count.of("clicks").per(Duration.ofHours(1))));

    private Preconditions of(TimeSpan range, String... counts) {
        return new Preconditions(
                job, new RecountScope(job.pipeline(), Set.of(counts), range, TestClock.START), history);
    }

    private void swap(TimeSpan range, String... counts) {
        of(range, counts).requireSwappable(limit -> Set.of());
    }

    @Test
    void linesThatAreTimedByTheirReadingCannotBeRecounted() {
        assertThatThrownBy(() -> of(YESTERDAY).requireSameTimes(new FakeReplay()))
                .hasMessageStartingWith("these lines are timed by when they are read");
    }

    @Test
    void aChangedTableMustBeAcceptedIfTheChosenCountsUseIt() {
        history.tableVersions.addAll(List.of("old", "new"));
        Map<String, String> todays = Map.of("ads", "new");
        of(YESTERDAY, "clicks").requireSameTables(todays, List.of(), Set.of());
        of(YESTERDAY).requireSameTables(todays, List.of(), Set.of("ads"));

        assertThatThrownBy(() -> of(YESTERDAY).requireSameTables(todays, List.of(), Set.of()))
                .hasMessageEndingWith("add --accept ads");
    }

    @Test
    void aCountWithANewMeaningIsRecountedOnlyWhole() {
        history.changed.add("spend");
        swap(TimeSpan.ALL, "spend");

        assertThatThrownBy(() -> swap(YESTERDAY)).hasMessageStartingWith("count spend has a new meaning");
    }

    @Test
    void anOpenWindowOfALimitIsReplacedOnlyWholeAndWithEveryCount() {
        history.limitWindows.add(TODAY);
        swap(YESTERDAY, "spend");
        swap(new TimeSpan(TODAY, TODAY + 86_400));

        assertThatThrownBy(() -> swap(TimeSpan.ALL, "spend")).hasMessageContaining("must take in every count");
        assertThatThrownBy(() -> swap(new TimeSpan(TODAY, TODAY + 3600)))
                .hasMessageEndingWith("--from 2024-01-31T00:00:00Z --to 2024-02-01T00:00:00Z");
    }

    @Test
    void aLimitWithANewMeaningIsReplacedOnlyByARecountOfEverything() {
        assertThat(of(YESTERDAY).replacesLimits()).isTrue();

        history.changed.add("once");

        assertThat(List.of(of(YESTERDAY).replacesLimits(), of(TimeSpan.ALL).replacesLimits()))
                .containsExactly(false, true);
    }
}
