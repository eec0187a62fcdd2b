package dev.clicksieve.engine.join;

import dev.clicksieve.application.join.HeldLine;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.engine.keyed.PartSummary;
import dev.clicksieve.engine.keyed.ShardInput;
import dev.clicksieve.engine.operator.Operators;
import dev.clicksieve.engine.page.LineHashes;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.plan.Plan;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The side of all joins in the first half of one part. */
public final class PartJoins {
    private final Page page;
    private final List<JoinStep> steps;
    private final List<JoinRouter> routers;
    private final LineHashes lines = new LineHashes();
    private Optional<HeldLine.Log> log = Optional.empty();

    /** Where the lines of a part come from. */
    public enum Origin {
        LOGS,
        MERGED_LOGS,
        A_JOIN
    }

    public PartJoins(
            Plan plan, List<JoinStep> steps, Page page, Operators operators, Sharding sharding, Origin origin) {
        this.page = page;
        this.steps = steps;
        this.routers = IntStream.range(0, steps.size())
                .mapToObj(join -> new JoinRouter(plan, join, page, operators, sharding, origin))
                .toList();
    }

    public void startLog(Optional<HeldLine.Log> next) {
        log = next;
    }

    /** Takes a page that has been screened. The arguments are those of {@code ClickRouter.add}. */
    public void add(int firstRow, long[] orders) {
        if (!routers.isEmpty()) {
            lines.take(page);
            for (int row = 0; row < page.released.size(); row++) {
                lines.hashes[row] = page.released.get(row).id();
            }
            JoinRouter.Rows rows = new JoinRouter.Rows(log.orElseThrow(), firstRow, orders, lines.hashes);
            for (int join = 0; join < routers.size(); join++) {
                routers.get(join).add(steps.get(join), rows);
            }
        }
    }

    /** Gives its order to each row of earlier pages that has none yet. */
    public void settle(long order) {
        routers.forEach(router -> router.settle(order));
    }

    /** The memory that the partners and the held lines take. */
    public long bytes() {
        return routers.stream().mapToLong(JoinRouter::bytes).sum();
    }

    /** The partners and questions of each join. */
    public List<List<ShardInput>> inputs(int part, long digest) {
        return routers.stream()
                .map(router -> router.toShards.buffers.inputs(part, digest))
                .toList();
    }

    /** Those of each join. */
    public List<Seekers> seekers(long digest) {
        return routers.stream().map(router -> router.seekers(digest)).toList();
    }

    public JoinSummary summary(PartSummary part, List<long[]> keys, Seekers.Summary answered) {
        return new JoinSummary(part, routers.stream().map(JoinRouter::summary).toList(), keys, answered);
    }
}
