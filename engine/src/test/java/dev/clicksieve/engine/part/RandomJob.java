package dev.clicksieve.engine.part;

import static dev.clicksieve.engine.part.OddValues.TIMES;
import static dev.clicksieve.engine.part.OddValues.VALUES;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.port.Slice;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Match;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.condition.Condition;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.field.DerivedField;
import dev.clicksieve.domain.field.Take;
import dev.clicksieve.domain.format.Csv;
import dev.clicksieve.domain.format.Format;
import dev.clicksieve.domain.format.Formats;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.sieve.Input;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.AddressRows;
import dev.clicksieve.domain.table.Lookup;
import dev.clicksieve.domain.table.PeriodIndex;
import dev.clicksieve.domain.table.Periods;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.Case;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.Json;
import dev.clicksieve.domain.time.Timing;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.domain.time.Windows;
import dev.clicksieve.domain.web.IpRange;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A random pipeline, and a log in its format in which many lines are odd or broken. */
final class RandomJob {
    private static final List<String> FIELDS = List.of("time", "user", "ad", "price");
    private static final List<String> USABLE = List.of(
            "user",
            "USER",
            "ad",
            "price",
            "ad_row.campaign",
            "ad_row.Cpc",
            "campaign_row.owner",
            "network.name",
            "first",
            "second",
            Fields.INPUT,
            "lacking");
    private static final List<Long> STARTS =
            List.of(Periods.ALWAYS, 1706713445000L, 1706713445123L, 1706713445124L, 1706716800000L);
    private static final String AFTER_THE_RULE = "third";
    private static final byte[] NOISE = "\",;{}[]:\\ \t\r\n\0\u0018-0e".getBytes(ISO_8859_1);

    private final Random random;
    private final Random clocks;
    private final int kind;
    private final char separator;
    private final Charset encoding;
    final Pipeline pipeline;

    RandomJob(long seed) {
        random = new Random(seed);
        clocks = new Random(~seed * 31);
        kind = random.nextInt(6);
        separator = oneOf(List.of(',', ',', '\t', '；'));
        encoding = random.nextInt(8) == 0 ? Charset.forName("GB18030") : UTF_8;
        Pipeline.Builder builder = Pipeline.named("random", format());
        builder.time(new Timing(oneOf(List.of("time", "time", "time", "")), "", ZoneId.of("Europe/Berlin")));
        builder.table(table("campaign_row", "ad_row.campaign", "owner", "note"))
                .table(random.nextBoolean() ? table("ad_row", "ad", "campaign", "cpc") : prices())
                .table(networks(oneOf(List.of("user", "first"))));
        builder.decimalMark(oneOf(List.of(DecimalMark.values())));
        builder.input("own")
                .input(new Input(
                        "other",
                        Formats.words("lacking"),
                        DecimalMark.POINT,
                        new Timing("", "", ZoneId.of("Europe/Berlin"))));
        builder.field(derived("second", List.of("first", "user", "campaign_row.owner")))
                .field(derived("first", List.of("user", "ad", "price", "ad_row.cpc")))
                .field(derived(AFTER_THE_RULE, List.of(Fields.RULE, "user", "second", "ad_row.cpc")));
        builder.field(DerivedField.of("zone", "ad").mapping(Map.of("a", "+14:00", "b", "pacific/niue", "A", "soon")));
        repeat(1, i -> builder.only(oneOf(USABLE), condition()));
        repeat(3, i -> builder.blacklist(blacklist("list" + i)));
        repeat(2, i -> builder.limit(limit("limit" + i)));
        repeat(3, i -> builder.count(count("count" + i)));
        pipeline = builder.build();
    }

    /** One log has enough lines to fill several pages, now and then. */
    Slice log() {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        lines(random.nextInt(20) == 0 ? 5000 : 100).forEach(log::writeBytes);
        return Evaluated.Log.of(
                pipeline.headlessLayout(), random.nextInt(100), log.toByteArray(), 1 + random.nextInt(5000));
    }

    /** The end of a line may be among the bytes that are spoiled. */
    List<byte[]> lines(int count) {
        List<byte[]> lines = new ArrayList<>();
        while (lines.size() < count) {
            byte[] line = (line() + oneOf(List.of("\n", "\n", "\r\n"))).getBytes(encoding);
            if (random.nextInt(6) == 0) {
                line[random.nextInt(line.length)] =
                        random.nextInt(8) == 0 ? (byte) random.nextInt(256) : NOISE[random.nextInt(NOISE.length)];
            }
            lines.add(line);
        }
        return lines;
    }

    private Format format() {
        String[] fields = FIELDS.toArray(String[]::new);
        return switch (kind) {
            case 0 -> Formats.json().encoding(encoding);
            case 1 -> Formats.json(fields).encoding(encoding);
            case 2 -> Formats.words(fields).encoding(encoding);
            default -> {
                Csv csv = Formats.csv(fields).separator(separator).encoding(encoding);
                yield oneOf(List.of(csv, csv, csv, csv.withoutQuotes(), csv.withEscapes()));
            }
        };
    }

    private String line() {
        List<String> values =
                random.nextInt(30) == 0 ? FIELDS : List.of(oneOf(TIMES), oneOf(VALUES), oneOf(VALUES), oneOf(VALUES));
        boolean quotesAll = random.nextInt(4) == 0;
        return switch (kind) {
            case 0, 1 ->
                IntStream.range(0, values.size())
                        .filter(i -> random.nextInt(8) > 0)
                        .mapToObj(i ->
                                Json.write(FIELDS.get(i)) + oneOf(List.of(":", ":", " : ")) + jsonValue(values.get(i)))
                        .collect(Collectors.joining(",", "{", "}"));
            case 2 -> String.join(" ", values);
            default ->
                values.stream()
                        .map(value -> quotesAll ? '"' + value.replace("\"", "\"\"") + '"' : value)
                        .collect(Collectors.joining(
                                String.valueOf(separator),
                                "",
                                random.nextInt(8) == 0 ? String.valueOf(separator) : ""));
        };
    }

    private String jsonValue(String value) {
        return random.nextInt(5) > 0
                ? Json.write(value)
                : oneOf(List.of(
                        "0",
                        "-0",
                        "01",
                        "19.09",
                        "1.",
                        "1e3",
                        "true",
                        "null",
                        "nul",
                        "[1]",
                        "{\"a\":1}",
                        "1706713445123"));
    }

    private Table table(String name, String field, String... columns) {
        Map<String, List<String>> rows = new HashMap<>();
        some(VALUES, 12)
                .forEach(key -> rows.put(
                        FieldValues.normalize(key),
                        List.of(FieldValues.normalize(oneOf(VALUES)), FieldValues.normalize(oneOf(VALUES)))));
        Table table = Table.of(name, field);
        return oneOf(List.of(table, table, table.ignoringCase()))
                .missing(oneOf(List.of(Table.UNKNOWN, Table.UNKNOWN, "", "0")))
                .from(new Origin.Given(
                        random.nextBoolean()
                                ? new Evaluated.TableData(List.of(columns), rows)
                                : Lookup.of(
                                        List.of(columns),
                                        () -> keys -> keys.stream()
                                                .filter(rows::containsKey)
                                                .collect(Collectors.toMap(key -> key, rows::get)))));
    }

    /** Its rows start at the very times that some lines have. */
    private Table prices() {
        Table table = Table.of("ad_row", "ad").validFrom("since");
        List<String> columns = List.of("campaign", "cpc", "since");
        PeriodIndex index = new PeriodIndex(table, columns);
        Map<String, List<String>> rows = new HashMap<>();
        for (String key : some(VALUES, 12)) {
            for (long start : some(STARTS, 3)) {
                rows.put(
                        Periods.keyOf(FieldValues.normalize(key), start),
                        List.of(
                                FieldValues.normalize(oneOf(VALUES)),
                                FieldValues.normalize(oneOf(VALUES)),
                                String.valueOf(start)));
            }
        }
        rows.forEach(index::add);
        index.indexRows().forEach(row -> rows.put(row.getKey(), row.getValue()));
        return oneOf(List.of(table, table.ignoringCase()))
                .from(new Origin.Given(new Evaluated.TableData(columns, rows)));
    }

    private static Table networks(String field) {
        List<AddressRows.Row> rows = Stream.of("1.2.3.0/24", "1.2.3.4", "10.0.0.0/8", "2001:db8::/32")
                .map(range -> new AddressRows.Row(IpRange.parse(range).orElseThrow(), List.of(range), 1))
                .toList();
        return Table.of("network", field)
                .from(new Origin.Given(AddressRows.of(List.of("name"), rows).get()));
    }

    private Blacklist blacklist(String name) {
        Blacklist list = Blacklist.of(name, oneOf(USABLE))
                .matching(random.nextBoolean() ? Match.EXACT : oneOf(List.of(Match.values())));
        List<String> valid =
                VALUES.stream().filter(entry -> list.faultOf(entry).isEmpty()).toList();
        Blacklist filled = list.values(some(valid, 3).toArray(String[]::new));
        return oneOf(List.of(
                filled,
                filled,
                filled.ignoringCase(),
                filled.observing(),
                filled.only(oneOf(USABLE), condition()),
                filled.except(oneOf(valid))));
    }

    private Limit limit(String name) {
        Duration length = oneOf(List.of(Duration.ofMinutes(1), Duration.ofDays(1)));
        String[] by = some(USABLE, 2).toArray(String[]::new);
        List<String> others = USABLE.stream()
                .filter(field -> Case.indexOf(List.of(by), field) < 0)
                .toList();
        Limit limit = oneOf(List.of(
                Limit.of(name, 1, length, by),
                by.length > 1
                        ? Limit.within(name, 2, length, by)
                        : Limit.distinct(
                                name, others.get(Math.floorMod(by[0].hashCode(), others.size())), 1, length, by),
                Limit.budget(
                        name, oneOf(USABLE), BigDecimal.TEN, clocks.nextBoolean() ? Windows.MONTH : Windows.EVER, by)));
        limit = random.nextBoolean() ? limit : limit.only(oneOf(USABLE), condition());
        limit = limit.slides() ? limit : limit.following(zoneFor(limit.per()));
        limit = oneOf(List.of(limit, limit, limit.maxFrom(oneOf(USABLE)), limit.observing()));
        return limit.isBudget() || random.nextBoolean() ? limit : limit.banning(by[0], Duration.ofHours(1));
    }

    private Count count(String name) {
        Count count = Count.of(name, some(USABLE, 3).stream().skip(1).toArray(String[]::new))
                .per(oneOf(List.of(Duration.ZERO, Duration.ofMinutes(1), Duration.ofHours(2))))
                .summing(random.nextBoolean() ? "" : oneOf(USABLE))
                .withDistinct(random.nextBoolean() ? "" : oneOf(USABLE));
        count = count.window().toHours() > 0 && clocks.nextBoolean() ? count.per(Duration.ofDays(1)) : count;
        count = count.isWindowed() ? count.following(zoneFor(count.window())) : count;
        for (int i = random.nextInt(3); i > 0; i--) {
            count = count.measuring(measure("measure" + i));
        }
        count = oneOf(List.of(
                count,
                count,
                count.taking(Outcome.values()),
                count.taking(Outcome.BLOCKED).withDistinct(Fields.RULE),
                count.taking(Outcome.values()).summing(AFTER_THE_RULE).withDistinct(AFTER_THE_RULE)));
        return random.nextBoolean() ? count : count.only(oneOf(USABLE), condition());
    }

    private WindowZone zoneFor(Duration length) {
        WindowZone own =
                length.toDays() > 0 ? new WindowZone.OfField("zone") : new WindowZone.Fixed(ZoneId.of("Asia/Kolkata"));
        return clocks.nextBoolean() ? own : WindowZone.OF_THE_PIPELINE;
    }

    private Measure measure(String name) {
        Measure.Aggregated measure = oneOf(
                List.of(Measure.lines(name), Measure.sum(name, oneOf(USABLE)), Measure.distinct(name, oneOf(USABLE))));
        return oneOf(List.of(
                measure,
                measure.only(oneOf(USABLE), condition()),
                measure.taking(Outcome.BLOCKED),
                measure.taking(Outcome.values()).only(Fields.RULE, Condition.oneOf("", "list0", "limit1"))));
    }

    private DerivedField derived(String name, List<String> inputs) {
        DerivedField copy =
                DerivedField.of(name, some(inputs, 1 + random.nextInt(2)).toArray(String[]::new));
        DerivedField field = oneOf(List.of(
                copy,
                copy.param("a"),
                copy.param("b"),
                copy.take(oneOf(List.of(Take.URL_PATH, Take.HOST, Take.LOWER))),
                copy.clientIp(),
                copy.from().size() == 1 ? copy.network(32, 64) : copy.network(23, 113),
                copy.regex("a(.)"),
                copy.times(oneOf(List.of(BigDecimal.ONE, new BigDecimal("0.001")))),
                copy.joinedWith(" ")));
        field = random.nextBoolean() ? field : field.only(oneOf(inputs), condition());
        return oneOf(List.of(field, field, field.orElse("a"), field.mapping(Map.of("a", "", "", "b"))));
    }

    private Condition condition() {
        Condition values = new Condition.OneOf(some(VALUES, 12));
        return oneOf(List.of(
                values,
                values,
                values.negated(),
                Condition.matching(Match.CONTAINS, "a"),
                Condition.atLeast(BigDecimal.ONE).negated().and(values)));
    }

    private void repeat(int most, IntConsumer action) {
        IntStream.range(0, random.nextInt(most + 1)).forEach(action);
    }

    private <T> List<T> some(List<T> choices, int most) {
        return Stream.generate(() -> oneOf(choices)).limit(most).distinct().toList();
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
