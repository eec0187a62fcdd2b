package dev.clicksieve.application.lines;

import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.time.TimeSpan;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The counted and blocked lines that an output holds, those that wait for their roll included. */
public interface WrittenLines {
    /**
     * Visits the lines of some times in no order, and from several threads. It may visit one twice, and others too.
     *
     * @param hints a line may be left out if its value of one of these fields fails the test
     * @return how many lines have no time, as an earlier release wrote them
     */
    long visit(Outcome outcome, TimeSpan times, Map<String, Predicate<String>> hints, Consumer<WrittenLine> visitor);
}
