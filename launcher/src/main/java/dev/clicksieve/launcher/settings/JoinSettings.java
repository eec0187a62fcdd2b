package dev.clicksieve.launcher.settings;

import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Pick;
import dev.clicksieve.domain.time.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Reads one join of a pipeline file. */
final class JoinSettings {
    private JoinSettings() {}

    static Join read(String name, Setting join) {
        join.allowing("only", "to", "by", "within", "pick", "wait", "required", "mode", "remember");
        boolean isRequired = join.get("required").flag();
        join.get("mode").forbidUnless(isRequired, "needs required: true");
        Setting pick = join.get("pick").notLeftEmpty();
        return new Join(
                name,
                ConditionSettings.read(join.get("only")),
                ConditionSettings.read(join.get("to")),
                pairs(join.get("by").required()),
                join.get("within").required().span(Duration.ofDays(1)),
                pick.isPresent() ? pick.oneOf(new Pick[] {Pick.LAST, Pick.FIRST}) : Pick.FIRST_READ,
                join.get("wait")
                        .notLeftEmpty()
                        .as(JoinSettings::waitIn, "a span such as 30s, 5m or 1h", Join.USUAL_WAIT),
                !isRequired
                        ? Join.Unmatched.PASSES
                        : RuleSettings.observes(join) ? Join.Unmatched.OBSERVED : Join.Unmatched.BLOCKED,
                join.get("remember").span(Duration.ZERO));
    }

    private static Optional<Duration> waitIn(String text) {
        return text.matches("0(ms|s|m|h|d)?") ? Optional.of(Duration.ZERO) : Durations.parse(text);
    }

    private static List<Join.Pair> pairs(Setting by) {
        return by.isMapping()
                ? by.members().entrySet().stream()
                        .map(pair -> new Join.Pair(
                                pair.getKey(), pair.getValue().required().text()))
                        .toList()
                : by.texts().stream().map(field -> new Join.Pair(field, field)).toList();
    }
}
