package dev.clicksieve.domain.sieve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.clicksieve.domain.Sifted;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Match;
import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.format.Lines;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.ledger.Place;
import dev.clicksieve.domain.ledger.Reject;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.Verdicts;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.table.Lookup;
import dev.clicksieve.domain.table.Rows;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.Timing;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SieveTest {
    private static Table table(String name, String field, List<String> columns, String... rows) {
        Rows content = new Rows(columns);
        Arrays.stream(rows)
                .map(row -> List.of(row.split(",", -1)))
                .forEach(row -> content.add(row.get(0), row.subList(1, row.size())));
        return Table.of(name, field).from(new Origin.Given(content));
    }

    private static Pipeline.Builder ads() {
        return Pipeline.named("ads", Formats.csv("time", "event", "user", "ad"))
                .time(new Timing("time", "epoch-seconds", ZoneOffset.UTC))
                .only("event", " click")
                .blacklist(Blacklist.of("bots", "user").values("u0"))
                .table(table("ad", "ad", List.of("Campaign", "price"), "a0,c0,0.5", "a1,c1,-", "a1,again,9"))
                .table(table("campaign", "ad.campaign", List.of("owner"), "c0,Ann"))
                .count(Count.of("owners", "campaign.owner")
                        .per(Duration.ofMinutes(1))
                        .summing("ad.price")
                        .withDistinct("user"));
    }

    @Test
    void eachLineMeetsTheStagesInOrderAndHasOneFate() {
        Sifted sifted = Sifted.of(
                ads(),
                "x,view,u0,a0",
                "x,click,u0,a0",
                "1,click,u0,a0",
                "1,click,u1,a0",
                "1,click,u1,a1",
                "1,click,u1,a2",
                "1");

        assertThat(sifted.words())
                .containsExactly(
                        "skipped by event",
                        "bad-time",
                        "bots: u0",
                        "1|click|u1|a0|c0|0.5|Ann",
                        "1|click|u1|a1|c1|-|unknown",
                        "1|click|u1|a2|unknown|unknown|unknown",
                        "too-few-fields");
        assertThat(sifted.cells("owners"))
                .containsExactly("1970-01-01T00:00:00Z [Ann] 1 0.5 ~1", "1970-01-01T00:00:00Z [unknown] 2 0 ~1");
        assertThat(sifted.ledger().unsummed()).isEqualTo(Map.of("owners", 1L));
        assertThat(sifted.sieved().reads().get(0).rejects()).map(Reject::number).containsExactly(2L, 7L);
        assertThat(sifted.pipeline().ownFields()).containsExactly("time", "event", "user", "ad");
    }

    @Property(seed = "9", tries = 30)
    void anyCutOfALogMergesToTheSameTally(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> lines = Stream.generate(
                        () -> random.nextInt(300) + (random.nextInt(4) > 0 ? ",click,u" : ",view,u")
                                + random.nextInt(30) + ",a" + random.nextInt(3))
                .limit(random.nextInt(5000))
                .toList();
        Pipeline pipeline = ads().build();
        List<Tally> parts = new ArrayList<>();
        for (int from = 0, to; from < lines.size(); from = to) {
            to = Math.min(lines.size(), from + 1 + random.nextInt(2000));
            parts.add(Sifted.of(ads(), String.join("\n", lines.subList(from, to)))
                    .sieved()
                    .tally());
        }
        Collections.shuffle(parts, random);

        Tally merged = parts.stream().reduce(Tally.empty(), Tally::merge);

        Sifted whole = Sifted.of(ads(), String.join("\n", lines));
        assertThat(merged.ledger()).isEqualTo(whole.ledger());
        assertThat(merged.ledger().read()).isEqualTo(lines.size());
        assertThat(merged.isIncomplete()).isFalse();
        assertThat(Sifted.cells(pipeline.counts().get(0), merged)).isEqualTo(whole.cells("owners"));
    }

    @Test
    void aLookupIsOpenedOnceAskedForDistinctKeysAndClosed() {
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
        Pipeline pipeline = Pipeline.named("test", Formats.csv("id", "x"))
                .table(Table.of("t", "id").keyedBy("key").lookup(lookup))
                .count(Count.of("c", "t.name"))
                .build();

        Tally tally = Sifted.sieve(pipeline, 99)
                .tally(
                        Stream.of("1,\n2,\n1,", "short", "3,")
                                .map(log -> Sifted.Log.of(pipeline, log))
                                .toList(),
                        Verdicts.NONE,
                        Optional.empty())
                .tally();

        assertThat(calls).containsExactly("[1, 2]", "[3]", "closed");
        assertThat(Sifted.cells(pipeline.counts().get(0), tally)).containsExactly("[one] 2", "[unknown] 2");
    }

    @Test
    void aCountIsFoundByItsNameAndAPatternNeedsAField() {
        assertThat(ads().build().count("none")).isEmpty();
        assertThatThrownBy(() -> ads().time(new Timing("", "epoch-millis", ZoneOffset.UTC))
                        .build())
                .hasMessage("time.pattern: needs time.field");
    }

    @Test
    void thereCanBeNoMoreLimitsThanAVerdictCanName() {
        Pipeline.Builder pipeline = ads();
        IntStream.range(0, Limit.MOST)
                .forEach(i -> pipeline.limit(Limit.of("limit" + i, 1, Duration.ofSeconds(1), "user")));
        assertThat(pipeline.validate().isValid()).isTrue();
        assertThatThrownBy(() -> pipeline.limit(Limit.of("more", 1, Duration.ofSeconds(1), "user"))
                        .build())
                .hasMessageContaining("at most 60");
    }

    @Test
    void aTableKeepsTheFirstRowOfEachKey() {
        Rows rows = new Rows(List.of("value"));
        IntStream.range(0, 100)
                .forEach(i -> assertThat(rows.add("key" + i % 50, List.of("value" + i)))
                        .isEqualTo(i % 50));
        assertThat(rows.size()).isEqualTo(50);
        assertThat(rows.row(49)).containsExactly("value49");
    }

    @Test
    void readingGivesUpOnceTheCellsAreTooMany() {
        Pipeline pipeline = Pipeline.named("test", Formats.csv("id"))
                .count(Count.of("c", "id"))
                .build();
        List<Sifted.Log> log = List.of(Sifted.Log.of(
                pipeline, IntStream.range(0, 10_000).mapToObj(String::valueOf).collect(Collectors.joining("\n"))));

        Tally crowded = Sifted.sieve(pipeline, 3000)
                .tally(log, Verdicts.NONE, Optional.empty())
                .tally();

        assertThat(crowded.ledger().read()).isEqualTo(2 * Lines.CAPACITY);
        assertThat(Tally.empty().merge(crowded).isIncomplete()).isTrue();
    }

    @Test
    void onlyTheLatestRejectsOfEachPassageAreKeptAndAllAreCounted() {
        Pipeline pipeline = Pipeline.named("test", Formats.csv("a", "b")).build();
        Sieve.Sieved sieved = Sifted.sieve(pipeline, 9)
                .tally(
                        List.of(
                                Sifted.Log.of(pipeline, ("x".repeat(600) + "\n").repeat(150)),
                                Sifted.Log.of(pipeline, "a,1")),
                        Verdicts.NONE,
                        Optional.empty());

        assertThat(sieved.reads().get(0).rejects())
                .hasSize(100)
                .first()
                .satisfies(reject -> assertThat(
                                List.of(reject.number(), (long) reject.line().length()))
                        .containsExactly(51L, 500L));
        assertThat(sieved.reads().get(1).rejects()).isEmpty();
        assertThat(sieved.tally().ledger().rejected()).containsEntry("too-few-fields", 150L);
    }

    @Test
    void ledgersAddUpAndComeApartAgain() {
        Ledger some = new Ledger(
                20,
                1,
                0,
                Map.of("list", 1L),
                Map.of("bad-time", 11L, "malformed", 7L),
                Map.of("trial", 1L),
                Map.of(),
                Map.of("spend", 1L));
        Ledger more = new Ledger(3, 1, 1, Map.of("list", 1L), Map.of(), Map.of(), Map.of(), Map.of("spend", 1L))
                .plus(Ledger.ofExpired(Map.of("trend", 1L)));

        assertThat(some.plus(more).since(some)).isEqualTo(more);
        assertThat(some.plus(more).since(more)).isEqualTo(some);
        assertThat(Stream.of(some, some.plus(more), Ledger.EMPTY).map(Ledger::isMostlyRejected))
                .containsExactly(true, false, false);
        List<Reject> latest = List.of(
                new Reject(new Place("log", 0), 0, "malformed", "", ""),
                new Reject(new Place("log", 9), 2, "bad-time", "why", "text"));
        assertThat(some.alarm(latest))
                .isEqualTo("WARNING: 18 of 20 lines were rejected, most as bad-time, for example log:2 (why): text");
        assertThat(Json.write(latest.get(0).json()))
                .isEqualTo("{\"origin\":\"log\",\"offset\":0,\"reason\":\"malformed\",\"detail\":\"\",\"text\":\"\"}");
        assertThat(new Ledger(1, 0, 0, Map.of(), Map.of(), Map.of(), Map.of(), Map.of()).balances())
                .isFalse();
    }

    @Test
    void clicksAreEqualWhenAllOfThemIs() {
        Click click = new Click(Map.of("a", "1"), Instant.EPOCH, "1");
        assertThat(click)
                .isEqualTo(new Click(Map.of("a", "1"), Instant.EPOCH, "1"))
                .hasSameHashCodeAs("1")
                .hasToString("{a=1}");
        assertThat(List.of(
                        new Click(Map.of("a", "2"), Instant.EPOCH, "1"),
                        new Click(Map.of("b", "1"), Instant.EPOCH, "1"),
                        new Click(Map.of("a", "1"), Sifted.NOW, "1"),
                        new Click(Map.of("a", "1"), Instant.EPOCH, "2")))
                .doesNotContain(click);
        assertThat(click.get("b")).isEmpty();
    }

    @Test
    void everyProblemOfAPipelineIsReportedTogether() {
        Duration odd = Duration.ofMillis(1500);
        Pipeline.Builder wrong = Pipeline.named("a b", Formats.csv("user", "User"))
                .time(new Timing("when", "nonsense", ZoneOffset.UTC))
                .only("event")
                .blacklist(Blacklist.of("rule", "t.x")
                        .matching(Match.IP)
                        .values("x")
                        .except("y"))
                .limit(Limit.of("rule", 0, odd).banning("user", Duration.ZERO))
                .limit(Limit.of("other", 1, Duration.ZERO, "ip"))
                .table(Table.of("t", "t.x").file("t.csv"))
                .count(Count.of("c", "ip", "ip")
                        .summing("price")
                        .withDistinct("device")
                        .keeping(Duration.ofDays(-1)))
                .count(Count.of("c").per(odd));

        assertThat(wrong.validate().getError().map(ConfigError::path))
                .containsExactly(
                        "name",
                        "format.fields",
                        "time.field",
                        "time.pattern",
                        "only.event",
                        "only.event",
                        "blacklists.rule.field",
                        "blacklists.rule.values",
                        "blacklists.rule.except",
                        "limits.rule",
                        "limits.rule.by",
                        "limits.rule.max",
                        "limits.rule.per",
                        "limits.rule.ban.field",
                        "limits.rule.ban.for",
                        "limits.other.by",
                        "limits.other.per",
                        "tables.t.field",
                        "counts.c.by",
                        "counts.c.by",
                        "counts.c.by",
                        "counts.c.sum",
                        "counts.c.distinct",
                        "counts.c.keep",
                        "counts.c.keep",
                        "counts.c",
                        "counts.c.window");
        assertThatThrownBy(wrong::build)
                .hasMessageContaining("counts.c.sum: the format has no field 'price'; it has user, User");
    }
}
