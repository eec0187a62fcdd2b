package dev.clicksieve.application.join;

import dev.clicksieve.application.order.Round;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.TimeSpan;
import dev.clicksieve.domain.time.TimeSpans;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What one batch has done to the lines that wait.
 *
 * @param lastMillis as in {@link Round.Settling}
 */
public record JoinChanges(
        List<WaitingLine> added,
        List<WaitingLine> removed,
        JoinsProgress before,
        JoinsProgress after,
        long lastMillis) {
    public static final JoinChanges NONE =
            new JoinChanges(List.of(), List.of(), JoinsProgress.NONE, JoinsProgress.NONE, Round.Settling.NO_LAST_LINE);

    /** The times of the lines that earlier batches have read, and that this one has judged. */
    public TimeSpans releasedTimes() {
        return TimeSpans.of(removed.stream()
                .map(line -> Math.floorDiv(line.millis(), 1000))
                .distinct()
                .map(TimeSpan::ofSecond)
                .toList());
    }

    /** What an operator should know of this batch, by the subject of each sentence. */
    public Map<String, String> warnings() {
        Map<String, String> all = new LinkedHashMap<>();
        for (JoinsProgress.OfJoin join : after.joins()) {
            String name = join.status().name();
            JoinStatus.Outcomes now = join.status().outcomes();
            JoinStatus.Outcomes earlier =
                    before.of(name).map(was -> was.status().outcomes()).orElse(JoinStatus.Outcomes.NONE);
            if (now.unchecked() > earlier.unchecked()) {
                all.put(
                        "join:unchecked:" + name,
                        "join " + name + " had not seen a whole within, so it has let "
                                + SafeText.number(now.unchecked())
                                + " of its lines pass without a partner, as that may be from before the join began; a recount judges them if the source has the earlier lines");
            }
            if (now.latePartners() > earlier.latePartners()) {
                all.put(
                        "join:late:" + name,
                        "join " + name + " has had " + SafeText.number(now.latePartners())
                                + " of its partners after their lines had gone on, up to "
                                + Durations.roughly(Duration.ofMillis(now.neededWaitMillis()))
                                + " after those lines; lengthen its wait or drain both sides together, and match them with recount --reorder");
            }
        }
        Brake.after(this).ifPresent(brake -> all.put("join:waiting", Brake.REASON));
        return all;
    }
}
