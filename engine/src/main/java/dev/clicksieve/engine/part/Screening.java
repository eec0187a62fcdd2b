package dev.clicksieve.engine.part;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.expectation.Verifier;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.engine.join.JoinStep;
import dev.clicksieve.engine.operator.Operators;
import dev.clicksieve.engine.page.Fates;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.vector.FlagVector;
import dev.clicksieve.engine.vector.TimeVector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Runs the stages before the limits on a page: {@code only}, time, the blacklists and the joins. It gives a fate to each row that stops. */
final class Screening {
    final TimeVector times;

    /** The rows that each list or join which only observes would have blocked, by its name. */
    final Map<String, FlagVector> observed = new LinkedHashMap<>();

    final List<JoinStep> joins;

    private final Page page;
    private final List<FlagVector> only;
    private final List<ListStage> lists;
    private final List<Verification> verifications;

    private record ListStage(Blacklist list, List<FlagVector> only, FlagVector isListed, int afterJoins) {}

    Screening(Plan plan, Page page, Operators operators, List<Verifier> verifiers) {
        this.page = page;
        this.only = operators.flags(plan.only());
        this.times = (TimeVector) operators.of(plan.time());
        this.lists = plan.lists().stream()
                .map(stage -> new ListStage(
                        stage.list(),
                        operators.flags(stage.only()),
                        operators.flags(stage.isListed()),
                        stage.afterJoins()))
                .toList();
        this.joins = IntStream.range(0, plan.joins().size())
                .mapToObj(join -> new JoinStep(plan, join, page, operators))
                .toList();
        this.verifications = verifiers.stream()
                .map(verifier -> new Verification(verifier, plan, page, operators))
                .toList();
        lists.stream()
                .filter(stage -> stage.list.observes())
                .forEach(stage -> observed.put(stage.list.name(), new FlagVector(page)));
        for (int i = 0; i < joins.size(); i++) {
            Join join = plan.joins().get(i).join();
            if (join.unmatched() == Join.Unmatched.OBSERVED) {
                observed.put(join.name(), joins.get(i).observed);
            }
        }
    }

    /** @param parsed the rows that are records, and that the format has not rejected */
    Screened run(Selection parsed) {
        verify(Verifier.Scope.PARSED, parsed);
        Selection selected = only(parsed);
        verify(Verifier.Scope.SELECTED, selected);
        Selection timed = time(selected);
        Selection passed = blacklists(timed, 0);
        for (int i = 0; i < joins.size(); i++) {
            passed = blacklists(joins.get(i).run(passed), i + 1);
        }
        verify(Verifier.Scope.SCREENED, passed);
        return new Screened(timed, passed);
    }

    private Selection only(Selection parsed) {
        Selection rows = parsed;
        for (int i = 0; i < only.size(); i++) {
            Selection kept = only.get(i).holding(rows);
            byte[] holds = only.get(i).flags;
            int fate = Fates.skippedBy(i);
            for (int nth = 0; nth < rows.size && kept.size < rows.size; nth++) {
                page.fates[rows.rows[nth]] = fate & (holds[rows.rows[nth]] - 1);
            }
            rows = kept;
        }
        return rows;
    }

    private Selection time(Selection rows) {
        times.load(rows);
        boolean hasRejected = false;
        for (int nth = 0; nth < rows.size; nth++) {
            int row = rows.rows[nth];
            if (times.millis[row] == MergeOrder.NO_TIME) {
                page.reject(row, requireNonNull(times.rejections[row]), null);
                hasRejected = true;
            }
        }
        return hasRejected ? rows.withFate(Fates.PASSED, Fates.PASSED) : rows;
    }

    private Selection blacklists(Selection reached, int afterJoins) {
        Selection rows = reached;
        for (int i = 0; i < lists.size(); i++) {
            ListStage stage = lists.get(i);
            if (stage.afterJoins != afterJoins) {
                continue;
            }
            Selection listed = stage.isListed.holding(FlagVector.holding(stage.only, rows));
            if (stage.list.observes()) {
                requireNonNull(observed.get(stage.list.name())).setTo(listed);
            } else if (listed.size > 0) {
                for (int nth = 0; nth < listed.size; nth++) {
                    page.fates[listed.rows[nth]] = Fates.blockedBy(i);
                }
                rows = rows.withFate(Fates.PASSED, Fates.PASSED);
            }
        }
        return rows;
    }

    private void verify(Verifier.Scope scope, Selection rows) {
        for (Verification verification : verifications) {
            verification.add(scope, rows);
        }
    }
}
