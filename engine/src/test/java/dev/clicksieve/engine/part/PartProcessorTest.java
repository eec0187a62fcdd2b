package dev.clicksieve.engine.part;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.application.evaluation.BatchTask;
import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.evaluation.Packed;
import dev.clicksieve.application.evaluation.VersionedLookup;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Total;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.sieve.Rules;
import dev.clicksieve.domain.sieve.Sieve;
import dev.clicksieve.domain.sieve.Tally;
import dev.clicksieve.domain.table.Lookup;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.engine.keyed.PartSummary;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.reference.CompactContainers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PartProcessorTest {

    private static Rules rulesOf(Pipeline pipeline) {
        return Evaluated.rulesOf(pipeline, new CompactContainers());
    }

    private static Packed packedOf(Pipeline pipeline, long maxCells, List<Slice> log) {
        return processorOf(pipeline, maxCells)
                .result(0, PartLines.of(log), rulesOf(pipeline).references())
                .tally();
    }

    private static ScreenedPart screened(Pipeline pipeline, long maxCells, List<Slice> log) {
        return processorOf(pipeline, maxCells)
                .screen(0, PartLines.of(log), Map.of(), new Sharding(1, 1, Map.of()).covering(pipeline.limits()));
    }

    private static PartProcessor processorOf(Pipeline pipeline, long maxCells) {
        return new PartProcessor(
                new BatchTask(pipeline, EngineRun.COMMIT, Evaluated.NOW, maxCells, null, false, Set.of(), null));
    }

    @Property(seed = "12", tries = 600)
    void givesWhatThePlainFunctionsGiveOnAnyPipelineAndLog(@ForAll long seed) {
        RandomJob job = new RandomJob(seed);

        assertThat(Evaluated.of(job.pipeline, job.log()).tally().ledger().read())
                .isPositive();
    }

    @Property(seed = "27", tries = 100)
    void clicksThatWereEnrichedEarlierAddWhatThePlainFunctionsAdd(@ForAll long seed) {
        RandomJob job = new RandomJob(seed);
        Pipeline pipeline = job.pipeline.withLimits(List.of());
        List<Click> clicks = Evaluated.of(pipeline, job.log()).clicks();
        Sieve sieve = new Sieve(new Rules(pipeline, Map.of(), Evaluated.NOW).withEmptyDefaults(), Formats.json());

        Packed tally = processorOf(pipeline, Long.MAX_VALUE)
                .result(0, PartLines.ofClicks("log", clicks.iterator()), Map.of())
                .tally();

        assertThat(tally.unpack())
                .isEqualTo(Tally.of(clicks.stream()
                        .map(click -> sieve.resume(click, new Place("log", 0))
                                .fold(rejected -> rejected, resumed -> sieve.conclude(resumed, Decision.PASSED)))
                        .toList()));
    }

    @Test
    void theGeneratedJobsReachEveryKindOfFate() {
        Ledger all = LongStream.range(0, 200)
                .mapToObj(RandomJob::new)
                .map(job -> Evaluated.of(job.pipeline, job.log()).tally().ledger())
                .reduce(Ledger.EMPTY, Ledger::plus);

        assertThat(List.of(all.counted(), all.skipped(), all.allBlocked(), all.allRejected()))
                .allMatch(lines -> lines > all.read() / 20);
        assertThat(List.of(all.observed(), all.unsummed())).noneMatch(Map::isEmpty);
        assertThat(all.rejected())
                .containsKeys(
                        "cut-short",
                        "bad-encoding",
                        "too-few-fields",
                        "too-many-fields",
                        "bad-quote",
                        "bad-json",
                        "bad-time",
                        "future-time",
                        "too-late");
    }

    @Test
    void aLookupIsOpenedOnceAskedInBulkForTheKeysThatAreNeededAndClosed() {
        List<String> calls = new ArrayList<>();
        Lookup lookup = Lookup.of(List.of("name"), () -> new Lookup.Session() {
            @Override
            public Map<String, List<String>> rowsOf(Set<String> keys) {
                calls.add(new TreeSet<>(keys).toString());
                return Map.of("1", List.of("one"));
            }

            @Override
            public void close() {
                calls.add("closed");
            }
        });
        Pipeline pipeline = Pipeline.named("test", Formats.csv("id", "event"))
                .only("event", "click")
                .table(Table.of("t", "id").lookup(lookup))
                .count(Count.of("c", "t.name"))
                .build();
        List<Slice> log = Stream.of("1,click\n2,click\n1,click\n4,view", "short", "3,click")
                .<Slice>map(text -> Evaluated.Log.of(pipeline, text))
                .toList();

        Tally tally = packedOf(pipeline, 99, log).unpack();

        assertThat(calls).containsExactly("[1, 2]", "[3]", "closed");
        assertThat(tally.cells().values()).containsExactly(List.of(new Total.Clicks(2)), List.of(new Total.Clicks(2)));
    }

    @Property(seed = "15", tries = 30)
    void aVersionedLookupGivesWhatItsRowsGiveAndIsAskedAboutEachKeyOnce(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> asked = new ArrayList<>();
        Lookup.Session rows = keys -> keys.stream()
                .filter(key -> key.length() % 2 == 1)
                .collect(Collectors.toMap(key -> key, key -> List.of("n" + key.charAt(0))));
        String version = UUID.randomUUID().toString();
        Lookup lookup = new VersionedLookup() {
            @Override
            public List<String> columns() {
                return List.of("name");
            }

            @Override
            public String version() {
                return version;
            }

            @Override
            public Session open() {
                return rows;
            }

            @Override
            public Session openUncached() {
                return keys -> {
                    asked.addAll(keys);
                    return rows.rowsOf(keys);
                };
            }
        };
        Pipeline.Builder pipeline = Pipeline.named("test", Formats.csv("id"))
                .table(Table.of("t", "id").lookup(lookup))
                .count(Count.of("c", "t.name"));
        String[] lines = random.ints(1 + random.nextInt(5000), 0, 2000)
                .mapToObj(String::valueOf)
                .toArray(String[]::new);

        assertThat(Evaluated.of(pipeline, lines).tally().ledger().counted()).isEqualTo(lines.length);
        assertThat(asked).doesNotHaveDuplicates().hasSameSizeAs(Set.copyOf(List.of(lines)));
    }

    @Test
    void readingStopsOnceTheCellsAreTooMany() {
        Pipeline pipeline = Pipeline.named("test", Formats.csv("id"))
                .count(Count.of("c", "id"))
                .build();
        Slice log = Evaluated.Log.of(
                pipeline, IntStream.range(0, 10_000).mapToObj(String::valueOf).collect(Collectors.joining("\n")));

        Packed tally = packedOf(pipeline, 3000, List.of(log));

        assertThat(tally.isComplete()).isFalse();
        assertThat(tally.unpack().ledger().read()).isEqualTo(2 * Page.CAPACITY);
    }

    @Test
    void routingStopsOnceTheLimitedClicksAreTooMany() {
        Pipeline pipeline = Pipeline.named("test", Formats.csv("user"))
                .limit(Limit.of("once", 1, Duration.ofDays(1), "user"))
                .build();

        assertThat(screened(pipeline, 10, List.of(Evaluated.Log.of(pipeline, "ann\n".repeat(10_000))))
                        .summary()
                        .part())
                .extracting(PartSummary::isComplete, PartSummary::rows)
                .containsExactly(false, Page.CAPACITY);
    }

    @Test
    void aPartWhoseClicksAreTooLargeKeepsNone() {
        Pipeline pipeline = Pipeline.named("test", Formats.csv("user", "text"))
                .limit(Limit.of("once", 1, Duration.ofDays(1), "user"))
                .count(Count.of("c", "text"))
                .build();
        IntFunction<List<Slice>> megabytes = count -> IntStream.range(0, count)
                .<Slice>mapToObj(i -> Evaluated.Log.of(pipeline, "ann," + i + "x".repeat(1_000_000)))
                .toList();

        assertThat(Stream.of(2, 110)
                        .map(count -> screened(pipeline, 99, megabytes.apply(count))
                                .kept()
                                .isPresent()))
                .containsExactly(true, false);
    }

    @Test
    void aCommitsSizeCountsWindowsMeasuresAndBytesAlikeBeforeAndAfterUnpacking() {
        Pipeline pipeline = Pipeline.named("test", Formats.csv("key", "user"))
                .count(Count.of("c", "key").summing("user").withDistinct("user"))
                .build();
        List<Slice> log = List.of(Evaluated.Log.of(
                pipeline,
                IntStream.range(0, 640).mapToObj(i -> "k".repeat(512) + "," + i).collect(Collectors.joining("\n"))));
        LongFunction<Packed> within = maxCells -> packedOf(pipeline, maxCells, log);
        long cells = 8 + (long) (1.5 + 2 + 10);

        assertThat(CommitSize.byCount(within.apply(cells).unpack())).isEqualTo(Map.of("count c", cells));
        assertThat(List.of(
                        within.apply(cells).isComplete(),
                        within.apply(cells - 1).isComplete()))
                .containsExactly(true, false);
    }

    @Test
    void onlyTheLatestRejectsOfEachSliceAreKeptAndAllAreCounted() {
        Pipeline pipeline = Pipeline.named("test", Formats.csv("a", "b")).build();

        Evaluated evaluated = Evaluated.of(
                pipeline,
                Evaluated.Log.of(pipeline, ("x".repeat(600) + "\n").repeat(150)),
                Evaluated.Log.of(pipeline, "a,1"));

        assertThat(evaluated.slices().get(0).rejects())
                .hasSize(100)
                .first()
                .extracting(Reject::number, Reject::line)
                .containsExactly(51L, "x".repeat(500) + "…");
        assertThat(evaluated.slices().get(1).rejects()).isEmpty();
        assertThat(evaluated.tally().ledger().rejected()).containsEntry("too-few-fields", 150L);
    }

    @Property(seed = "14", tries = 60)
    void aCountNeverChangesAnotherOrALinesFate(@ForAll long seed) {
        RandomJob job = new RandomJob(seed);
        Slice log = job.log();
        Evaluated together = Evaluated.of(job.pipeline, log);

        for (Count count : job.pipeline.counts()) {
            Evaluated alone = Evaluated.of(job.pipeline.withCounts(List.of(count)), log);
            assertThat(alone.fates())
                    .map(Object::getClass)
                    .isEqualTo(together.fates().stream().map(Object::getClass).toList());
            assertThat(alone.tally().cells().entrySet())
                    .containsExactlyInAnyOrderElementsOf(together.tally().cells().entrySet().stream()
                            .filter(cell -> cell.getKey().count().equals(count.name()))
                            .toList());
        }
    }
}
