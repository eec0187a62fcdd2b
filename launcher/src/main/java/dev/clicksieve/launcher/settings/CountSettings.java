package dev.clicksieve.launcher.settings;

import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.count.Publication;
import dev.clicksieve.domain.text.Case;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Reads one count of a pipeline file. */
final class CountSettings {
    private CountSettings() {}

    static Count read(String name, Setting setting) {
        setting.allowing("by", "window", "zone", "keep", "sum", "distinct", "only", "of", "measures", "publish");
        Count usual = Count.of(name)
                .summing(setting.get("sum").text())
                .withDistinct(setting.get("distinct").text());
        Stream<Measure> named = setting.get("measures").members().entrySet().stream()
                .map(member -> measure(member.getKey(), member.getValue()));
        return new Count(
                name,
                setting.get("by").texts(),
                setting.get("window").isPresent() ? setting.get("window").window() : Duration.ZERO,
                setting.get("zone").notLeftEmpty().windowZone(),
                setting.get("keep").span(Duration.ZERO),
                Stream.concat(usual.measures().stream(), named).toList(),
                ConditionSettings.read(setting.get("only")),
                outcomes(setting.get("of"), usual.outcomes()),
                publication(setting.get("publish").notLeftEmpty()));
    }

    private static Publication publication(Setting publish) {
        if (!publish.isPresent()) {
            return Publication.NONE;
        }
        Setting key =
                publish.isMapping() ? publish.allowing("key", "as").get("key").required() : publish;
        key.forbidUnless(!key.text().isEmpty(), "is empty");
        return new Publication(key.text(), publish.get("as").oneOf(Publication.Type.values()));
    }

    private static Measure measure(String name, Setting measure) {
        measure.allowing("only", "of", "sum", "distinct", "ratio");
        if (name.isEmpty()) {
            measure.reportError("a measure needs a name");
        }
        String kind = measure.atMostOneOf("; make them two measures", "sum", "distinct", "ratio");
        if (kind.equals("ratio")) {
            Stream.of("only", "of")
                    .forEach(key ->
                            measure.get(key).forbidUnless(false, "belongs on the two measures that the ratio divides"));
            List<String> operands = measure.get(kind).texts();
            measure.get(kind).forbidUnless(operands.size() == 2, "must be two measures, such as [net, impressions]");
            return operands.size() == 2 ? Measure.ratio(name, operands.get(0), operands.get(1)) : Measure.lines(name);
        }
        Aggregate aggregate = switch (kind) {
            case "sum" -> new Aggregate.Sum(measure.get(kind).text());
            case "distinct" -> new Aggregate.Distinct(measure.get(kind).text());
            default -> new Aggregate.Clicks();
        };
        return new Measure.Aggregated(
                name, aggregate, ConditionSettings.read(measure.get("only")), outcomes(measure.get("of"), List.of()));
    }

    private static List<Outcome> outcomes(Setting of, List<Outcome> otherwise) {
        List<String> labels =
                of.notLeftEmpty().texts().stream().map(Case::fold).distinct().toList();
        List<Outcome> outcomes = Stream.of(Outcome.values())
                .filter(outcome -> labels.contains(Setting.labelOf(outcome)))
                .toList();
        of.forbidUnless(
                !labels.isEmpty() && outcomes.size() == labels.size(),
                "must list one or more of counted, blocked and observed");
        return outcomes.isEmpty() ? otherwise : outcomes;
    }
}
