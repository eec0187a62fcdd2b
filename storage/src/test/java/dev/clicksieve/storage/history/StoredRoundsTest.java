package dev.clicksieve.storage.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.order.Round;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.storage.hashes.HashNames;
import dev.clicksieve.storage.hashes.Head;
import dev.clicksieve.storage.hashes.PendingCommit;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StoredRoundsTest {
    private final MemoryStore store = new MemoryStore();
    private final List<Round> written = new ArrayList<>();

    /** Each round has a minute of clicks, and lines of two logs. */
    private void write(int rounds) {
        PendingCommit commit = new PendingCommit(Head.beforeAnyCommit(""), store, Changes.unguarded(), new HashMap<>());
        StoredRounds record = new StoredRounds(store);
        for (int i = written.size(), end = i + rounds; i < end; i++) {
            written.add(new Round(
                    List.of(new Round.Reach("file:a", 300L * i, 300L * i + 300), new Round.Reach("file:b", i, i + 1L)),
                    new TimeSpan(60L * i, 60L * i + 60)));
            record.add(written.get(i), commit);
        }
        assertThat(store.apply(commit.changes())).isTrue();
    }

    private List<Round> read(List<StoredRounds.Fusion> fusions) {
        return StoredRounds.from(-1, fusions, store).map(Round.Numbered::round).toJavaList();
    }

    @Test
    void roundsComeBackAcrossPagesAndRestartsAndTakeAFewBytesEach() {
        Stream.of(1, 700, 1299).forEach(this::write);
        LongAdder bytes = new LongAdder();
        store.scan(HashNames.ROUNDS, (field, value) -> bytes.add(value.length));

        assertThat(read(List.of())).isEqualTo(written);
        assertThat(bytes.sum()).isLessThan(12 * 2000);
    }

    @Test
    void theRoundsOfSomeTimesBecomeOneAndTheOthersStay() {
        write(2000);

        List<Round> read = read(StoredRounds.fusing(new TimeSpan(60 * 100, 60 * 1500), Instant.EPOCH, store));

        assertThat(read.subList(0, 100)).isEqualTo(written.subList(0, 100));
        assertThat(read.get(100)).isEqualTo(Round.fuse(written.subList(100, 1500)));
        assertThat(read.subList(101, read.size())).isEqualTo(written.subList(1499, 2000));
    }
}
