package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.count.Outcome;
import dev.clicksieve.domain.count.Publication;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Windows;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what is wrong with one count. */
record CountValidator(Pipeline pipeline, Checks checks) {
    void validate(String path, Count count) {
        checks.require(!count.outcomes().isEmpty(), path + ".of", "needs one or more of counted, blocked and observed");
        checks.conditions(path + ".only", count.only(), count.seesRules());
        count.by().forEach(field -> checks.field(path + ".by", field, count.seesRules()));
        checks.require(Set.copyOf(count.by()).size() == count.by().size(), path + ".by", "names a field twice");
        Set<String> names = new HashSet<>();
        count.namedMeasures()
                .forEach(measure -> checks.name(path + ".measures." + measure.name(), measure.name(), names));
        for (Measure measure : count.measures()) {
            String ofMeasure = measure.name().isEmpty() ? path : path + ".measures." + measure.name();
            if (measure instanceof Measure.Ratio ratio) {
                ratio(ofMeasure + ".ratio", ratio, count);
            } else {
                aggregated(ofMeasure, (Measure.Aggregated) measure, count);
            }
        }
        if (count.isWindowed()) {
            checks.window(path + ".window", count.window());
            checks.require(!count.window().equals(Windows.EVER), path + ".window", "leave it out to count all time");
        }
        checks.zone(path + ".zone", count.zone(), count.window());
        checks.require(count.keep().isZero() || count.isWindowed(), path + ".keep", "needs a window");
        checks.require(!count.keep().isNegative(), path + ".keep", "cannot be negative");
        if (count.publication().isWanted()) {
            publication(path + ".publish.key", count);
        }
    }

    private void publication(String path, Count count) {
        String key = count.publication().key();
        checks.require(
                key.contains(Publication.WINDOW) == count.isWindowed(),
                path,
                count.isWindowed()
                        ? "needs " + Publication.WINDOW + " in it, as each window gets a key"
                        : "has " + Publication.WINDOW + ", but the count has no windows");
        checks.require(
                !key.startsWith("clicksieve:"), path, "cannot start with clicksieve:, as the keys of pipelines do");
        List<String> keys = pipeline.counts().stream()
                .map(other -> other.publication().key())
                .toList();
        checks.require(Collections.frequency(keys, key) == 1, path, "is that of another count too");
    }

    private void aggregated(String path, Measure.Aggregated measure, Count count) {
        boolean seesBlockedLines = count.outcomesOf(measure).stream().anyMatch(outcome -> outcome != Outcome.COUNTED);
        checks.conditions(path + ".only", measure.only(), seesBlockedLines);
        if (!(measure.aggregate() instanceof Aggregate.Clicks)) {
            checks.field(
                    path + (measure.aggregate() instanceof Aggregate.Sum ? ".sum" : ".distinct"),
                    measure.aggregate().field(),
                    seesBlockedLines);
        }
    }

    private void ratio(String path, Measure.Ratio ratio, Count count) {
        List<String> operands = Stream.concat(count.aggregated().stream().map(Measure::name), Stream.of(Count.CLICKS))
                .filter(name -> !name.isEmpty()
                        && count.measures().stream()
                                .noneMatch(other -> other instanceof Measure.Ratio
                                        && other.name().equals(name)))
                .distinct()
                .toList();
        for (String name : List.of(ratio.numerator(), ratio.denominator())) {
            String lacks = "the count has no measure " + SafeText.quoted(name) + " that can be divided";
            checks.require(operands.contains(name), path, lacks + "; it has " + String.join(", ", operands));
        }
    }
}
