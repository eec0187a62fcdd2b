package dev.clicksieve.application.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.commit.Witness;
import dev.clicksieve.application.port.FakeReplay;
import dev.clicksieve.application.port.FakeSource;
import dev.clicksieve.application.port.Source;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StartedSourceTest {
    private static final Source.Budget AMPLE = new Source.Budget(1000, 1000);

    private final FakeSource log = new FakeSource("files", 10);
    private final Map<String, String> position = new HashMap<>();
    private final List<String> notices = new ArrayList<>();

    private Source open(boolean startsNow) {
        return StartedSource.of(log, startsNow, Map.copyOf(position), Instant.EPOCH, notices::add);
    }

    private List<String> commitNext(Source source) {
        Source.Plan plan = source.plan(AMPLE);
        Source.Plan.move(position, plan.marks());
        source.committed();
        return FakeReplay.describe(plan.slices());
    }

    private Source started() {
        Source source = open(true);
        source.resume(position);
        commitNext(source);
        return source;
    }

    @Test
    void theStartIsCommittedOnItsOwnBeforeAnyLine() {
        Source source = open(true);
        source.resume(position);
        log.lines = 12;

        assertThat(commitNext(source)).isEmpty();
        assertThat(position).containsEntry(FakeSource.MARK, "10").containsKey(Witness.START);
        assertThat(commitNext(source)).containsExactly("log 10-12");
        assertThat(notices).containsExactly("the lines that are in files already are skipped, as start: now asks");
    }

    @Test
    void aSourceThatNeverStartedNowOrHasBeenReadIsLeftAsItIs() {
        assertThat(open(false)).isSameAs(log);

        position.putAll(FakeSource.at(4));

        assertThat(open(true)).isSameAs(log);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLaterRunGoesBackToTheStartIfTheStoreHasLostIt(boolean startsNow) {
        started();
        log.lines = 15;
        Source later = open(startsNow);
        position.clear();
        later.resume(position);
        commitNext(later);

        assertThat(commitNext(later)).containsExactly("log 10-15");
        assertThat(notices).hasSize(1);
    }

    @Test
    void theStartOfARunThatWasTakenOverHolds() {
        log.lines = 20;
        Source second = open(true);
        log.lines = 10;
        started();
        log.lines = 20;
        second.resume(position);

        assertThat(commitNext(second)).containsExactly("log 10-20");
    }

    @Test
    void skippedLinesAreNotMissedOnceTheyAreDeleted() {
        Source source = started();
        log.heldFrom = 10;

        assertThat(source.missing(List.of(
                        new Source.Range(FakeSource.MARK, "", "15"), new Source.Range(Witness.START, "", "{}"))))
                .isEmpty();
    }

    @Test
    void aNewStartCannotGiveAgainWhatEarlierRunsHaveRead() {
        Source.Range read = new Source.Range(FakeSource.MARK, "", "7");

        assertThat(open(true).missing(List.of(read))).isEqualTo(Map.of(read, "start: now would skip them"));
    }
}
