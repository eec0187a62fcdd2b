package dev.clicksieve.storage.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.LocalRun;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.join.Brake;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Pipeline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BrakeTest {
    @Test
    void pastTheStatedAmountOfWaitingLinesTheJobReadsSlowlySaysWhyAndDropsNone() {
        Pipeline pipeline = Pipeline.named("test", Formats.csv("kind", "imp", "padding"))
                .join(Join.of("shown", Duration.ofHours(1), "imp")
                        .only("kind", Condition.oneOf("click"))
                        .to("kind", Condition.oneOf("view")))
                .build();
        String padding = "x".repeat(500_000);
        int lines = (int) (1.3 * Brake.MOST_WAITING_BYTES / padding.length());
        AtomicReference<Instant> now = new AtomicReference<>(Instant.parse("2024-01-31T12:00:00Z"));
        ShippedLogs logs = new ShippedLogs(pipeline.headlessLayout(), 1);
        List<String> told = new ArrayList<>();
        Job job =
                Job.of(pipeline, new MemoryStore()).withSimulatedTime(now::get).withNotices(told::add);
        IntStream.range(0, lines).forEach(i -> logs.append("log", "click," + i + "," + padding));
        logs.isDown = true;

        try (BatchLoop<Reference> loop =
                new BatchLoop<>(job, logs.source(false), new Broadcaster.Local(Containers.PLAIN), () -> 1)) {
            LocalRun.runAll(loop);
            assertThat(loop.ledger().read()).isLessThan(lines).isGreaterThan(Brake.MOST_WAITING_BYTES / 501_000);
            assertThat(told).anyMatch(sentence -> sentence.contains("128 MiB of lines wait"));

            logs.isDown = false;
            while (loop.ledger().counted() < lines) {
                now.updateAndGet(time -> time.plusSeconds(61));
                LocalRun.runAll(loop);
            }
            assertThat(loop.ledger()).extracting(Ledger::read, Ledger::waiting).containsExactly((long) lines, 0L);
        }
    }
}
