package dev.clicksieve.application.explain;

import dev.clicksieve.domain.keyed.KeyedState;
import dev.clicksieve.domain.limit.Demand;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.LimitState;
import dev.clicksieve.domain.limit.LimitedClick;
import dev.clicksieve.domain.limit.PassedClicks;
import dev.clicksieve.domain.limit.Usage;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.TimeText;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Says in words what a click's key had used of each limit before that click. */
final class UsageText {
    private UsageText() {}

    /** The text is empty for a limit that does not apply to the click, or whose state is forgotten. */
    static List<String> ofEach(Pipeline pipeline, LimitedClick click, List<LimitState> states) {
        return IntStream.range(0, states.size())
                .mapToObj(i -> of(i, pipeline, click, states.get(i)))
                .toList();
    }

    private static String of(int index, Pipeline pipeline, LimitedClick click, LimitState state) {
        LimitKey key = click.keys().get(index);
        if (!key.isComplete() || state.isForgotten()) {
            return "";
        }
        Demand demand = click.demands().get(index);

        Limit limit = pipeline.limits().get(index);
        String inWindow = limit.isForEver()
                ? " used in total"
                : " used in the window from " + limit.windowing(pipeline.zone()).textOf(key.window());
        String ofMax =
                demand.max() == null ? ", with no max," : " of " + demand.max().toPlainString();
        if (state.usage().get(KeyedState.FIRST) instanceof Usage.Spend spend) {
            return spend.sum().toPlainString()
                    + ofMax
                    + inWindow
                    + (limit.isBudget()
                            ? ", and this click costs " + demand.amount().toPlainString()
                            : "");
        } else if (state.usage().get(KeyedState.FIRST) instanceof Usage.Clicks clicks) {
            return clicks.passed()
                    + ofMax
                    + inWindow
                    + limit.distinctField()
                            .map(field -> ", in values of " + field)
                            .orElse("");
        }
        PassedClicks passed = new PassedClicks(click.time().toEpochMilli(), state);
        Duration span = limit.per();
        if (!demand.maxText().equals("1")) {
            return passed.inSpanEndingAt(click.time(), span) + ofMax + " used in the " + Durations.format(span)
                    + " up to this click";
        }
        return passed.nearestTo(click.time())
                .filter(time -> Duration.between(time, click.time()).abs().compareTo(span) < 0)
                .map(time -> "it repeats the click at " + TimeText.of(time, pipeline.zone()))
                .orElse("");
    }
}
