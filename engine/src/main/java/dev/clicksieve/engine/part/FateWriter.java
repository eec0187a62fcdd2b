package dev.clicksieve.engine.part;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.blacklist.Matcher;
import dev.clicksieve.domain.click.Fate;
import dev.clicksieve.domain.click.Fields;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.sieve.Pipeline;
import dev.clicksieve.engine.page.Fates;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.vector.TimeVector;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Tells a listener of each counted, blocked and rejected line, in the order of the page. */
final class FateWriter {
    private final Page page;
    private final TimeVector times;
    private final Consumer<Fate> listener;
    private final Verdicts verdicts;

    private final ClickMaker clicks;

    /** By the rule's number. */
    private final List<Cause> causes = new ArrayList<>();

    /** @param entry says why the rule has blocked a row, given its fields, and its number in the page and in the part */
    private record Cause(String rule, RowFields fields, Entry entry) {}

    @FunctionalInterface
    private interface Entry {
        String of(Fields fields, int row, int rowOfPart);
    }

    FateWriter(PartReader reader, Verdicts verdicts, Consumer<Fate> listener) {
        this.page = reader.page;
        this.times = reader.screening.times;
        this.listener = listener;
        this.verdicts = verdicts;
        Pipeline pipeline = reader.plan.pipeline();
        this.clicks = new ClickMaker(reader);
        pipeline.blacklists().forEach(list -> causes.add(causeOf(list, reader)));
        pipeline.joins()
                .forEach(join -> causes.add(new Cause(
                        join.name(),
                        new RowFields(join.mine(), reader.plan, reader.operators),
                        (fields, row, rowOfPart) -> join.reasonFor(fields::get))));
        pipeline.limits().forEach(limit -> causes.add(causeOf(limit, reader)));
    }

    void write(Conclusion.Taken taken, int firstRow) {
        clicks.load(taken.counted());
        clicks.load(taken.blocked());
        for (int rule = 0; rule < causes.size(); rule++) {
            causes.get(rule).fields.load(taken.blocked().withFate(Fates.blockedBy(rule), Fates.blockedBy(rule)));
        }
        for (int row = 0; row < taken.rows(); row++) {
            int fate = page.fates[row];
            if (fate == Fates.PASSED) {
                listener.accept(new Fate.Counted(page.place(row), clicks.at(row)));
            } else if (fate > Fates.PASSED) {
                Cause cause = causes.get(fate - Fates.blockedBy(0));
                listener.accept(new Fate.Blocked(
                        page.place(row),
                        clicks.at(row),
                        cause.rule,
                        cause.entry.of(cause.fields.at(row), row, firstRow + row)));
            } else if (Fates.isRejected(fate)) {
                listener.accept(page.rejection(row).asFate(page.place(row), page.line(row)));
            }
        }
    }

    private Cause causeOf(Blacklist list, PartReader reader) {
        Matcher matcher = reader.rules.matcherOf(list);
        return new Cause(
                list.name(),
                new RowFields(list.fields(), reader.plan, reader.operators),
                (fields, row, rowOfPart) -> matcher.entryFor(
                                list.blocksByConditions() ? "" : fields.get(list.field()),
                                Instant.ofEpochMilli(times.millis[row]))
                        .orElse(""));
    }

    private Cause causeOf(Limit limit, PartReader reader) {
        return new Cause(
                limit.name(),
                new RowFields(limit.fields(), reader.plan, reader.operators),
                (fields, row, rowOfPart) -> limit.reasonFor(
                        verdicts.decisions().orElseThrow().at(rowOfPart).kind(), fields::get));
    }
}
