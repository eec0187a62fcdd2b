package dev.clicksieve.engine.join;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.limit.KeyHasher;
import dev.clicksieve.engine.keyed.KeyColumn;
import dev.clicksieve.engine.operator.Operators;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.vector.FlagVector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Says of the rows that one join holds under which key each may become a partner in a later join. */
final class LaterKeys {
    private final int later;
    private final List<FlagVector> to;

    /** It is null if the key is not known until the line has been released. */
    private final @Nullable KeyColumn key;

    private final FlagVector isPossible;

    LaterKeys(Plan plan, int holder, int later, KeyHasher hasher, Page page, Operators operators) {
        Plan.JoinStage stage = plan.joins().get(later);
        Predicate<List<String>> areKnown =
                fields -> plan.pipeline().fieldGraph().joinsBefore(fields) <= holder;
        this.later = later;
        this.to = IntStream.range(0, stage.to().size())
                .filter(i -> areKnown.test(List.of(stage.join().to().get(i).field())))
                .mapToObj(i -> operators.flags(stage.to().get(i)))
                .toList();
        this.key = areKnown.test(stage.join().theirs()) ? new KeyColumn(stage.theirs(), hasher, page, operators) : null;
        this.isPossible = new FlagVector(page);
    }

    /** Each must have taken the row. */
    static List<HeldLine.LaterKey> of(List<LaterKeys> all, int row) {
        List<HeldLine.LaterKey> keys = all.isEmpty() ? List.of() : new ArrayList<>(all.size());
        for (LaterKeys join : all) {
            if (join.isPossible.flags[row] == 1) {
                keys.add(new HeldLine.LaterKey(
                        join.later, join.key == null ? HeldLine.NO_KEY : join.key.hashes.at(row)));
            }
        }
        return keys;
    }

    void take(Selection held) {
        Selection passing = FlagVector.holding(to, held);
        isPossible.setTo(key == null ? passing : key.take(passing));
    }
}
