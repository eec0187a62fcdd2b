package dev.clicksieve.adapters.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.port.Outage;
import io.vavr.control.Either;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SharedReadingTest {
    private final MovedClocks moved = new MovedClocks();
    private final Queue<Runnable> started = new ArrayDeque<>();
    private int readings;
    private long workMillis;
    private boolean fails;

    private final SharedReading<Integer> reading =
            new SharedReading<>(unused -> read(), started::add, moved.clocks(), () -> 15, SharedReading.USUAL_REST);

    private int read() {
        moved.workMillis(workMillis);
        if (fails) {
            throw new Outage("the store is away");
        }
        return ++readings;
    }

    private Either<String, Integer> askAfter(long millis) {
        moved.passMillis(millis);
        reading.refresh();
        while (!started.isEmpty()) {
            started.remove().run();
        }
        return reading.by(Instant.EPOCH).orElseThrow().result();
    }

    @Test
    void whileAReadingIsUnderWayNoOtherStartsAndTheLastResultIsGiven() {
        assertThat(reading.by(Instant.EPOCH)).isEmpty();
        askAfter(0);
        moved.passMillis(1000);

        reading.refresh().refresh();

        assertThat(started).hasSize(1);
        assertThat(reading.by(Instant.EPOCH).orElseThrow().result().get()).isEqualTo(1);
    }

    @Test
    void aQuickReadingIsRepeatedAfterAShortRest() {
        assertThat(Stream.of(0, 799, 1).map(millis -> askAfter(millis).get())).containsExactly(1, 1, 2);
    }

    @Test
    void theRestGrowsWithTheWork() {
        workMillis = 200;

        assertThat(Stream.of(0, 2999, 1).map(millis -> askAfter(millis).get())).containsExactly(1, 1, 2);
    }

    @Test
    void aFailureGivesItsCauseAndIsSoonTriedAgain() {
        workMillis = 200;
        fails = true;
        assertThat(askAfter(0).getLeft()).isEqualTo("the store is away");

        fails = false;
        assertThat(askAfter(800).get()).isEqualTo(1);
    }

    @Test
    void itIsForgottenTenSecondsAfterTheLastQuestion() {
        askAfter(60_000);
        moved.passMillis(10_000);
        assertThat(reading.isForgotten()).isFalse();

        moved.passMillis(1);
        assertThat(reading.isForgotten()).isTrue();
    }
}
