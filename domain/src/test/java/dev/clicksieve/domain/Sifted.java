package dev.clicksieve.domain;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.click.Key;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Format;
import dev.clicksieve.domain.format.Layout;
import dev.clicksieve.domain.format.LineSink;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.limit.Referee;
import dev.clicksieve.domain.limit.Verdicts;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Passage;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Sieve;
import dev.clicksieve.domain.sieve.Tally;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Runs a log through a pipeline, and keeps all that a test may ask about. */
public record Sifted(Pipeline pipeline, Sieve.Sieved sieved, List<Fate> fates) {
    public static final Instant NOW = Instant.parse("2024-02-01T00:00:00Z");

    /** Bytes that are handed over in pieces of one size. */
    public static final class Log implements Passage {
        private final byte[] bytes;
        private final Layout layout;
        private final long offset;
        private final int piece;

        public Log(byte[] bytes, Layout layout, long offset, int piece) {
            this.bytes = bytes;
            this.layout = layout;
            this.offset = offset;
            this.piece = piece;
        }

        public static Log of(Pipeline pipeline, String text) {
            return of(pipeline, text.getBytes(UTF_8));
        }

        public static Log of(Pipeline pipeline, byte[] bytes) {
            byte[] head = Arrays.copyOf(bytes, Math.min(bytes.length, Format.HEAD_BYTES));
            return new Log(
                    bytes,
                    pipeline.format()
                            .layoutOf(head, pipeline.ownFields())
                            .getOrElseThrow(cause -> new IllegalArgumentException(cause)),
                    0,
                    1 << 20);
        }

        @Override
        public String origin() {
            return "log";
        }

        @Override
        public long offset() {
            return offset;
        }

        @Override
        public Layout layout() {
            return layout;
        }

        @Override
        public void copyTo(LineSink sink) {
            for (int from = 0; from < bytes.length; from += piece) {
                sink.write(bytes, from, Math.min(bytes.length, from + piece));
            }
        }
    }

    public static Sifted of(Format format, String... lines) {
        return of(Pipeline.named("test", format), lines);
    }

    public static Sifted of(Pipeline.Builder builder, String... lines) {
        Pipeline pipeline = builder.build();
        return of(pipeline, Log.of(pipeline, String.join("\n", lines)));
    }

    /** Limits start from nothing. */
    public static Sifted of(Pipeline pipeline, Passage log) {
        Sieve sieve = sieve(pipeline, Long.MAX_VALUE);
        Verdicts verdicts = pipeline.limits().isEmpty()
                ? Verdicts.NONE
                : new Referee(pipeline.limits(), List.of(sieve.claims(List.of(log))))
                        .rule()
                        .get(0);
        List<Fate> fates = new ArrayList<>();
        Sieve.Sieved sieved = sieve.tally(List.of(log), verdicts, Optional.of(fates::add));
        fates.sort(Comparator.comparingLong(fate -> fate.place().offset()));
        assertThat(sieved.tally().ledger().balances()).isTrue();
        assertThat(sieve.tally(List.of(log), verdicts, Optional.empty()).tally().ledger())
                .isEqualTo(sieved.tally().ledger());
        return new Sifted(pipeline, sieved, fates);
    }

    public static Sieve sieve(Pipeline pipeline, long maxCells) {
        Map<String, Reference> references = new HashMap<>();
        pipeline.blacklists()
                .forEach(list -> references.put(
                        Sieve.keyOf(list),
                        list.origin() instanceof Origin.Values values
                                ? list.matcherOf(values.entries())
                                : ((Origin.Given) list.origin()).reference()));
        pipeline.tables()
                .forEach(table -> references.put(Sieve.keyOf(table), ((Origin.Given) table.origin()).reference()));
        return new Sieve(pipeline, references, NOW, maxCells);
    }

    public Ledger ledger() {
        return sieved.tally().ledger();
    }

    public List<Click> clicks() {
        return fates.stream()
                .flatMap(fate -> fate instanceof Fate.Counted counted ? Stream.of(counted.click()) : Stream.empty())
                .toList();
    }

    /** Each fate in a word or two; a counted click as its values, joined by bars. */
    public List<String> words() {
        return fates.stream()
                .map(fate -> {
                    if (fate instanceof Fate.Counted counted) {
                        return String.join("|", counted.click().fields().values());
                    } else if (fate instanceof Fate.Rejected rejected) {
                        return rejected.reason().label();
                    } else if (fate instanceof Fate.Blocked blocked) {
                        return blocked.rule() + ": " + blocked.entry();
                    } else if (fate instanceof Fate.Observed observed) {
                        return "observed " + observed.rule() + ": " + observed.entry();
                    }
                    return "skipped by " + ((Fate.Skipped) fate).field();
                })
                .toList();
    }

    public List<String> details() {
        return sieved.reads().get(0).rejects().stream().map(Reject::detail).toList();
    }

    public Set<String> cells(String count) {
        return cells(pipeline.count(count).orElseThrow(), sieved.tally());
    }

    /** Each as its window, key, clicks, sum and distinct values, as far as the count has them. */
    public static Set<String> cells(Count count, Tally tally) {
        Set<String> all = new TreeSet<>();
        tally.counts()
                .getOrDefault(count.name(), Map.of())
                .forEach((start, cells) -> IntStream.range(0, cells.size())
                        .forEach(cell -> all.add((count.isWindowed() ? Instant.ofEpochSecond(start) + " " : "")
                                + Key.split(cells.key(cell), count.by().size()) + " " + cells.clicks(cell)
                                + (count.hasSum() ? " " + cells.sum(cell).toPlainString() : "")
                                + (count.hasDistinct()
                                        ? " ~" + cells.sketch(cell).estimate()
                                        : ""))));
        return all;
    }
}
