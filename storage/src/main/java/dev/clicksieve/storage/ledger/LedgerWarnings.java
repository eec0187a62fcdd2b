package dev.clicksieve.storage.ledger;

import dev.clicksieve.domain.count.Aggregate;
import dev.clicksieve.domain.count.Count;
import dev.clicksieve.domain.count.Measure;
import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.domain.text.SafeText;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Warns of the clicks of a batch that a count or a limit could not take in full. */
public final class LedgerWarnings {
    private LedgerWarnings() {}

    public static boolean isSubject(String subject) {
        return Stream.of("too-late:", "unsummed:", "expired:", "lines:", "join:")
                .anyMatch(subject::startsWith);
    }

    /** The warnings give totals, which are taken from the whole ledger. */
    public static void raise(
            Pipeline pipeline,
            Ledger batch,
            Ledger whole,
            Set<String> expired,
            List<KeyedRule> tooLate,
            Warnings warnings) {
        for (KeyedRule rule : tooLate) {
            warnings.renew(
                    "too-late:" + rule.name(),
                    rule.title()
                            + " has rejected clicks as too-late, as it had forgotten their windows ("
                            + SafeText.number(whole.rejected().getOrDefault(Reason.TOO_LATE.label(), 0L))
                            + " are too-late in all); the counts of their times are partial until you run"
                            + " clicksieve recount; lengthen its remember if clicks arrive that late");
        }
        for (Count count : pipeline.counts()) {
            if (batch.unsummed().containsKey(count.name())) {
                warnings.renew(
                        "unsummed:" + count.name(),
                        unsummed(pipeline, count, whole.unsummed().getOrDefault(count.name(), 0L)));
            }
            if (expired.contains(count.name())) {
                warnings.renew(
                        "expired:" + count.name(),
                        "count " + count.name() + " has left out "
                                + SafeText.number(whole.expired().getOrDefault(count.name(), 0L))
                                + " of its clicks"
                                + (count.namedMeasures().isEmpty() ? "" : " and any lines that only its measures take")
                                + ", as their windows were past its keep or"
                                + " deleted; lengthen keep if clicks arrive that late");
            }
        }
    }

    private static String unsummed(Pipeline pipeline, Count count, long clicks) {
        List<String> fields = count.aggregated().stream()
                .map(Measure.Aggregated::aggregate)
                .filter(Aggregate.Sum.class::isInstance)
                .map(Aggregate::field)
                .distinct()
                .toList();
        return "count " + count.name() + " could not add " + String.join(" or ", fields) + " for "
                + SafeText.number(clicks)
                + " of its clicks, as the value is not a number like "
                + pipeline.decimalMarkOf(fields.get(0)).example()
                + otherCauseAndCure(fields, pipeline);
    }

    private static String otherCauseAndCure(List<String> fields, Pipeline pipeline) {
        int joins = pipeline.fieldGraph().joinsBefore(fields);
        if (joins > 0) {
            return " or " + pipeline.joins().get(joins - 1).title()
                    + " has found no partner for it; leave such lines out with only, or give the field a default";
        }
        return fields.stream()
                .flatMap(pipeline.fieldGraph()::tablesBehind)
                .reduce((asked, askedLater) -> askedLater)
                .map(table -> " or table " + table.name() + " has no row for it; complete the table")
                .orElse("; correct the values where they are logged");
    }
}
