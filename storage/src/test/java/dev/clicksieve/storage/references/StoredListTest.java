package dev.clicksieve.storage.references;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.application.Job;
import dev.clicksieve.application.cycle.BatchLoop;
import dev.clicksieve.application.cycle.LocalRun;
import dev.clicksieve.application.evaluation.Containers;
import dev.clicksieve.application.memory.MemorySource;
import dev.clicksieve.application.memory.MemoryStore;
import dev.clicksieve.application.memory.TestDriver;
import dev.clicksieve.application.port.Changes;
import dev.clicksieve.application.port.Source;
import dev.clicksieve.application.port.Store;
import dev.clicksieve.application.reference.Broadcaster;
import dev.clicksieve.application.reference.ListEntry;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Match;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.reference.Reference;
import dev.clicksieve.domain.sieve.Pipeline;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoredListTest {
    private static final Instant START = Instant.parse("2024-01-31T12:00:00Z");

    private final MemoryStore memory = new MemoryStore();
    private final AtomicInteger scans = new AtomicInteger();
    private Runnable afterEachScan = () -> {};
    private final Store store = (Store) Proxy.newProxyInstance(
            getClass().getClassLoader(), new Class<?>[] {Store.class}, (proxy, method, arguments) -> {
                if (method.getName().equals("scan") && arguments[0].equals("list:bots")) {
                    scans.incrementAndGet();
                    method.invoke(memory, arguments);
                    afterEachScan.run();
                    return null;
                }
                return method.invoke(memory, arguments);
            });

    private TestDriver driver(Blacklist list) {
        return TestDriver.of(
                Job.of(
                                Pipeline.named("test", Formats.words("id"))
                                        .blacklist(list)
                                        .build(),
                                () -> store)
                        .withNotices(sentence -> {}),
                START);
    }

    private static List<String> blocked(TestDriver driver, List<String> lines) {
        return driver.send(lines.toArray(String[]::new)).stream()
                .flatMap(fate -> fate instanceof Fate.Blocked blocked
                        ? Stream.of(blocked.click().line())
                        : Stream.empty())
                .toList();
    }

    @Test
    void aLineThatIsWrittenAfterAnEditIsJudgedWithIt() {
        Blacklist list = Blacklist.of("bots", "id");
        Pipeline pipeline =
                Pipeline.named("test", Formats.words("id")).blacklist(list).build();
        MemorySource lines = new MemorySource(pipeline.headlessLayout());
        Source editedJustBeforePlanning = (Source) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Source.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("plan")) {
                        new StoredList(list, store).add(List.of("bot"), Optional.empty(), "", START);
                        lines.append("bot");
                    }
                    return method.invoke(lines, arguments);
                });
        Job job = Job.of(pipeline, () -> store).withNotices(sentence -> {});

        try (BatchLoop<Reference> loop =
                new BatchLoop<>(job, editedJustBeforePlanning, new Broadcaster.Local(Containers.PLAIN), () -> 1)) {
            LocalRun.step(loop);

            assertThat(loop.ledger().blocked()).containsExactly(Map.entry("bots", 1L));
        }
    }

    @Test
    void neitherAnEditNorItsEffectReadsALargeListAgain() {
        Blacklist list = Blacklist.of("bots", "id");
        StoredList stored = new StoredList(list, store);
        stored.add(IntStream.range(0, 30_000).mapToObj(i -> "bot" + i).toList(), Optional.empty(), "", START);
        TestDriver driver = driver(list);
        scans.set(0);

        stored.add(List.of("new"), Optional.empty(), "", START);
        stored.add(List.of("bot1"), Optional.of(Duration.ofMinutes(1)), "", START);
        stored.remove(List.of("bot2"), START);
        driver.advance(Duration.ofMinutes(1));

        assertThat(blocked(driver, List.of("new", "bot0", "bot1", "bot2"))).containsExactly("new", "bot0");
        assertThat(driver.results().status().references()).hasSize(1);
        assertThat(scans).hasValue(0);
    }

    @ParameterizedTest
    @EnumSource(names = {"EXACT", "CONTAINS"})
    void aRunThatFollowsRandomEditsBlocksWhatTheListHolds(Match match) {
        Blacklist list = Blacklist.of("bots", "id").matching(match);
        StoredList stored = new StoredList(list, store);
        TestDriver driver = driver(list);
        List<String> values = List.of("a", "b", "c", "d", "e");
        Random random = new Random(1);
        Instant now = START;
        for (int step = 0; step < 3000; step++) {
            List<String> value = List.of(values.get(random.nextInt(values.size())));
            switch (random.nextInt(5)) {
                case 0 -> stored.add(value, Optional.empty(), "", now);
                case 1 -> stored.add(value, Optional.of(Duration.ofSeconds(1 + random.nextInt(3))), "", now);
                case 2 -> stored.remove(value, now);
                case 3 -> {
                    now = now.plusSeconds(1);
                    driver.advance(Duration.ofSeconds(1));
                }
                default ->
                    assertThat(blocked(driver, values))
                            .isEqualTo(stored.entries(now).stream()
                                    .map(ListEntry::value)
                                    .toList());
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void entriesThatVanishStayInForceWithANotice(boolean withTheirEdition) {
        Blacklist list = Blacklist.of("bots", "id");
        new StoredList(list, store).add(List.of("bot"), Optional.empty(), "", START);
        TestDriver driver = driver(list);
        driver.send();
        memory.apply(Changes.unguarded().drop("list:bots").drop(withTheirEdition ? "editions" : "none"));

        assertThat(blocked(driver, List.of("bot"))).containsExactly("bot");
        if (withTheirEdition) {
            assertThat(driver.results().status().notices())
                    .singleElement()
                    .asString()
                    .contains("list bots have vanished");
        }
        assertThatThrownBy(() -> driver(list)).hasMessageContaining("list bots have vanished");
    }

    @Test
    void aListThatIsEditedWhileItIsReadIsReadOnlyOnce() {
        Blacklist list = Blacklist.of("bots", "id");
        StoredList stored = new StoredList(list, memory);
        stored.add(List.of("a", "b"), Optional.empty(), "", START);
        afterEachScan = () -> {
            stored.add(List.of("c"), Optional.empty(), "", START);
            stored.remove(List.of("a"), START);
        };

        assertThat(blocked(driver(list), List.of("a", "b", "c"))).containsExactly("b", "c");
        assertThat(scans).hasValue(1);
    }
}
