package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.click.Click;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.ledger.Rejection;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A line that has been parsed, and that no rule has stopped so far.
 *
 * @param parsed the line's own fields in order, as they are shown
 * @param observed what the rules that only observe have said of it
 */
public record Candidate(
        LogLine line, Map<String, String> parsed, Fields fields, Instant time, List<Fate.Observed> observed) {
    Candidate at(Instant clickTime) {
        return new Candidate(line, parsed, fields, clickTime, observed);
    }

    Candidate with(Fields others) {
        return new Candidate(line, parsed, others, time, observed);
    }

    Candidate observedBy(String rule, String entry) {
        List<Fate.Observed> all = new ArrayList<>(observed);
        all.add(new Fate.Observed(line.place(), click(), rule, entry));
        return new Candidate(line, parsed, fields, time, List.copyOf(all));
    }

    Judgement skippedBy(String field) {
        return stopped(new Fate.Skipped(line.place(), click(), field));
    }

    Judgement rejected(Rejection rejection) {
        return stopped(Judgement.rejected(line, rejection).fate());
    }

    private Judgement stopped(Fate fate) {
        return new Judgement(line, fields, fate, observed, List.of());
    }

    private Click click() {
        return new Click(parsed, time, line.text());
    }
}
