package dev.clicksieve.launcher.settings;

import dev.clicksieve.adapters.redis.RedisAddress;
import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Match;
import dev.clicksieve.domain.limit.BanRule;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKind;
import dev.clicksieve.domain.limit.Max;
import dev.clicksieve.domain.reference.Origin;
import dev.clicksieve.domain.sieve.Input;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.table.Table;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.time.Durations;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the part of a pipeline file that says what happens to a line. */
final class RuleSettings {
    private static final Duration ANY_SPAN = Duration.ofDays(1);

    private RuleSettings() {}

    static Pipeline.Builder read(Setting root, List<Input> inputs) {
        Pipeline.Builder pipeline =
                Pipeline.named(root.get("name").required().text(), inputs.get(0).format());
        inputs.forEach(pipeline::input);
        root.get("fields").members().forEach((name, field) -> pipeline.field(FieldSettings.read(name, field)));
        ConditionSettings.read(root.get("only")).forEach(only -> pipeline.only(only.field(), only.condition()));
        root.get("blacklists").members().forEach((name, list) -> pipeline.blacklist(blacklist(name, list)));
        root.get("joins").members().forEach((name, join) -> pipeline.join(JoinSettings.read(name, join)));
        root.get("limits").members().forEach((name, limit) -> pipeline.limit(limit(name, limit)));
        root.get("tables").members().forEach((name, table) -> pipeline.table(table(name, table)));
        root.get("counts").members().forEach((name, count) -> pipeline.count(CountSettings.read(name, count)));
        return pipeline;
    }

    private static Blacklist blacklist(String name, Setting list) {
        list.allowing(
                "field",
                "match",
                "values",
                "file",
                "except",
                "ignore-case",
                "mode",
                "encoding",
                "only",
                "column",
                "separator",
                "sql",
                "redis",
                "refresh");
        list.get("column").notLeftEmpty().forbidUnless(list.get("file").isPresent(), "needs a file");
        list.get("separator").forbidUnless(list.get("column").isPresent(), "needs a column");
        Setting values = list.get("values").notLeftEmpty();
        Stream.of("file", "sql", "redis")
                .filter(key -> list.get(key).isPresent())
                .findFirst()
                .ifPresent(key -> values.forbidUnless(false, "cannot be given together with " + key));
        Match match = list.get("match").oneOf(Match.values());
        Origin origin = listOrigin(list);
        list.get("match").forbidUnless(list.get("field").isWritten(), "needs a field");
        return new Blacklist(
                name,
                list.get("field").notLeftEmpty().text(),
                values.isPresent()
                                || (origin instanceof Origin.Stored
                                        && !list.get("field").isWritten())
                        ? new Origin.Values(values.texts())
                        : origin,
                match,
                list.get("ignore-case").flag(),
                list.get("except").texts(),
                observes(list),
                ConditionSettings.read(list.get("only")));
    }

    private static Limit limit(String name, Setting limit) {
        limit.allowing(
                "by", "max", "per", "within", "zone", "sum", "distinct", "warn-at", "ban", "remember", "mode", "only");
        Setting ban = limit.get("ban").allowing("field", "for");
        return new Limit(
                name,
                limit.get("by").required().texts(),
                max(limit.get("max").required()),
                kind(limit),
                limit.get("zone").notLeftEmpty().windowZone(),
                ban.isMapping()
                        ? new BanRule(
                                ban.get("field").required().text(),
                                ban.get("for").required().span(ANY_SPAN))
                        : BanRule.NONE,
                limit.get("remember").span(Duration.ZERO),
                observes(limit),
                ConditionSettings.read(limit.get("only")));
    }

    private static LimitKind kind(Setting limit) {
        String sum = limit.get("sum").notLeftEmpty().text();
        Setting warnAt = limit.get("warn-at").notLeftEmpty();
        warnAt.forbidUnless(!sum.isEmpty(), "is only for a budget, which has a sum");
        Setting distinct = limit.get("distinct").notLeftEmpty();
        distinct.forbidUnless(
                sum.isEmpty() && !limit.get("within").isWritten(), "needs per, and cannot be given with sum");
        if (limit.atMostOneOf("; a limit has either windows or a sliding span", "per", "within")
                .equals("within")) {
            limit.get("within").forbidUnless(sum.isEmpty(), "cannot be given for a budget, which has windows; use per");
            return new LimitKind.Sliding(limit.get("within").span(ANY_SPAN));
        }
        if (!limit.get("per").isWritten()) {
            limit.get("per").reportError("is required, unless within is given");
        }
        Duration per =
                limit.get("per").as(Durations::parsePer, "a span such as 30s, 1h, 1d, 1mo or 1y, or ever", ANY_SPAN);
        if (distinct.isPresent()) {
            return new LimitKind.Distinct(distinct.text(), per);
        }
        return sum.isEmpty()
                ? new LimitKind.Windowed(per)
                : new LimitKind.Budget(
                        sum,
                        per,
                        warnAt.as(
                                text -> DecimalMark.POINT.parse(text).filter(share -> share.signum() > 0),
                                "a share of max, such as 0.8",
                                BigDecimal.ZERO));
    }

    /** Text that starts like a number must be one, so that a mistyped number is not taken for a field. */
    private static Max max(Setting max) {
        return max.as(
                text -> text.matches("(?s)[\\p{L}_].*")
                        ? Optional.<Max>of(new Max.OfField(text))
                        : DecimalMark.POINT.parse(text.replace("_", "")).map(Max.Fixed::new),
                "a number or the name of a field",
                new Max.Fixed(BigDecimal.ONE));
    }

    static boolean observes(Setting rule) {
        return rule.get("mode").oneOf("block", "observe").equals("observe");
    }

    private static Table table(String name, Setting table) {
        table.allowing(
                "field",
                "file",
                "key",
                "separator",
                "encoding",
                "decimal",
                "match",
                "ignore-case",
                "missing",
                "valid-from",
                "sql",
                "redis",
                "refresh");
        String field = table.get("field").required().text();
        boolean matchesAddresses = table.get("match").oneOf("exact", "ip").equals("ip");
        List<String> key = table.get("key").isPresent() ? table.get("key").texts() : List.of(field);
        if (key.isEmpty() || key.size() > (matchesAddresses ? 2 : 1)) {
            table.get("key")
                    .reportError(
                            "must be one column, or [FIRST, LAST] under match: ip; join fields to look up several");
        }
        Table read = new Table(
                        name,
                        field,
                        key.isEmpty() ? field : key.get(0),
                        key.size() > 1 ? key.get(1) : "",
                        matchesAddresses,
                        table.get("ignore-case").flag(),
                        origin(table),
                        table.get("decimal").decimalMark(),
                        Table.UNKNOWN,
                        table.get("valid-from").notLeftEmpty().text())
                .missing(table.get("missing").notLeftEmpty().text(Table.UNKNOWN));
        table.get("key").forbidUnless(!read.isMaxMindDatabase(), "cannot be given for a MaxMind database");
        table.get("ignore-case")
                .forbidUnless(
                        !matchesAddresses && !read.isMaxMindDatabase(), "cannot be given for a table of addresses");
        return read;
    }

    private static Origin listOrigin(Setting list) {
        Origin origin = origin(list);
        return origin instanceof Origin.File file && list.get("column").isPresent()
                ? new Origin.Column(file, list.get("column").text())
                : origin;
    }

    private static Origin origin(Setting reference) {
        String encoding = reference.get("encoding").encoding().name();
        String separator = reference.get("separator").separator();
        String kind = reference.atMostOneOf("; give only one", "file", "sql", "redis");
        Setting setting = reference.get(kind);
        reference.get("refresh").forbidUnless(kind.equals("sql") || kind.equals("redis"), "needs sql or redis");
        Duration refresh = reference.get("refresh").span(Origin.External.USUAL_REFRESH);
        return switch (kind) {
            case "file" -> new Origin.File(setting.text(), encoding, separator);
            case "sql" -> sql(setting.allowing("url", "query"), refresh);
            case "redis" -> redis(setting.allowing("address", "key"), refresh);
            default -> new Origin.Stored(encoding, separator);
        };
    }

    private static Origin sql(Setting sql, Duration refresh) {
        String url = sql.get("url").required().text();
        sql.get("url")
                .forbidUnless(url.startsWith("jdbc:"), "must look like jdbc:postgresql://host/database?user=NAME");
        return new Origin.Sql(url, sql.get("query").required().text(), refresh);
    }

    private static Origin redis(Setting redis, Duration refresh) {
        String address = redis.get("address").required().text();
        redis.get("address").checked(() -> new RedisAddress(address, "", redis.folder()));
        return new Origin.Redis(
                address,
                redis.get("key").required().text(),
                refresh,
                redis.folder().toString());
    }
}
