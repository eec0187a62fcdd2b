package dev.clicksieve.domain.time;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.Sifted;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.LineSink;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Passage;
import dev.clicksieve.domain.sieve.Pipeline;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ArrivalTest {
    private static final Pipeline UNTIMED =
            Pipeline.named("test", Formats.words("word")).build();

    private record Fed(Consumer<LineSink> feed) implements Passage {
        @Override
        public String origin() {
            return "sender";
        }

        @Override
        public long offset() {
            return 100;
        }

        @Override
        public Layout layout() {
            return UNTIMED.headlessLayout();
        }

        @Override
        public void copyTo(LineSink sink) {
            feed.accept(sink);
        }
    }

    private static void write(LineSink sink, long millis, String text) {
        sink.arrivedAt(millis);
        sink.write(text.getBytes(UTF_8), 0, text.length());
    }

    private static List<Long> times(Sifted sifted) {
        return sifted.clicks().stream()
                .map(click -> click.time().toEpochMilli())
                .toList();
    }

    @Test
    void eachLineOfAStreamHasItsOwnTimeOfArrival() {
        assertThat(times(Sifted.of(UNTIMED, new Fed(sink -> {
                    write(sink, 5, "a\nb\n");
                    write(sink, 9, "\nc\n");
                }))))
                .containsExactly(5L, 5L, 9L);
    }

    @Test
    void aMessageFromFarAheadOfTheClockIsRejected() {
        Sifted sifted = Sifted.of(UNTIMED, new Fed(sink -> {
            sink.arrivedAt(7);
            sink.message("a".getBytes(UTF_8), 100);
            sink.arrivedAt(Long.MAX_VALUE);
            sink.message("b".getBytes(UTF_8), 101);
        }));

        assertThat(sifted.words()).containsExactly("a", "future-time");
        assertThat(times(sifted)).containsExactly(7L);
    }

    @Test
    void aLineOfAFileHasTheTimeOfItsReading() {
        Pipeline.Builder pipeline =
                Pipeline.named("test", Formats.words("word")).limit(Limit.of("once", 1, Duration.ofDays(1), "word"));
        assertThat(pipeline.build().needsArrivalTimes()).isTrue();

        pipeline.time(Timing.READ, ZoneOffset.UTC);

        assertThat(pipeline.build().needsArrivalTimes()).isFalse();
        assertThat(times(Sifted.of(pipeline, "a"))).containsExactly(Sifted.NOW.toEpochMilli());
    }
}
