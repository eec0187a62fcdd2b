package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitGroup;
import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.domain.time.WindowZone;
import dev.clicksieve.engine.operator.LocalDates;
import dev.clicksieve.engine.operator.Operators;
import dev.clicksieve.engine.page.LineHashes;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.vector.FlagVector;
import dev.clicksieve.engine.vector.TimeVector;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Sends the clicks of one part to the shards of each group of limits. Give it the pages in order. */
public final class ClickRouter {

    private final int part;
    private final Page page;
    private final TimeVector times;
    private final boolean isMerged;
    private final KeyColumns[] limits;
    private final LocalDates[] localDates;
    private final GroupOutput[] groups;
    private final FlagVector isRouted;
    private final LineHashes lines = new LineHashes();
    private final boolean needsLineHashes;

    private final class GroupOutput {
        final KeyColumns[] own;
        final boolean isParallel;
        final ShardBuffers buffers;

        GroupOutput(LimitGroup group, Sharding sharding) {
            own = group.indexes().stream().map(index -> limits[index]).toArray(KeyColumns[]::new);
            isParallel = sharding.isParallel(group);
            buffers = new ShardBuffers(isParallel ? sharding.shards() : 1, isMerged);
        }

        void write(int row, int firstRow, long[] orders) {
            int found = ShardInput.MISSING;
            int mostBytes = Long.BYTES + localDates.length * (Long.BYTES + Integer.BYTES);
            for (KeyColumns limit : own) {
                found = Math.max(found, limit.shardOf(row));
                mostBytes += limit.mostBytes(row);
            }
            if (found == ShardInput.MISSING) {
                return;
            }
            ByteBuffer out =
                    buffers.add(isParallel ? found : 0, firstRow + row, times.millis[row], orders[row], mostBytes);
            if (limits.length > 1) {
                out.putLong(limitsWithKey(row));
            }
            for (LocalDates dates : localDates) {
                out.putLong(dates.millis[row]).putInt(dates.offsets[row]);
            }
            for (KeyColumns limit : own) {
                limit.write(row, lines.hashes[row], out);
            }
        }
    }

    public ClickRouter(Plan plan, Page page, Operators operators, Sharding sharding, int part, boolean isMerged) {
        this.part = part;
        this.page = page;
        this.times = (TimeVector) operators.of(plan.time());
        this.isMerged = isMerged;
        this.needsLineHashes = plan.pipeline().limits().stream().anyMatch(Limit::keepsSpend);
        this.isRouted = new FlagVector(page);
        this.limits = plan.limits().stream()
                .map(limit -> new KeyColumns(
                        limit, page, operators, sharding, plan.pipeline().zone()))
                .toArray(KeyColumns[]::new);
        List<WindowZone> zones =
                plan.pipeline().limits().stream().map(Limit::zone).toList();
        this.localDates = ShardInput.zoneFieldsOf(plan.pipeline()).stream()
                .map(zone -> (LocalDates) limits[zones.indexOf(zone)].windowTimes)
                .toArray(LocalDates[]::new);
        this.groups = LimitGroup.of(plan.pipeline().limits()).stream()
                .map(group -> new GroupOutput(group, sharding))
                .toArray(GroupOutput[]::new);
    }

    /**
     * Takes the rows of a page that have reached the limits, and returns those that a limit may stop.
     *
     * @param firstRow the number of the page's first row in the part
     * @param orders the highest key in its slice up to each row, or {@link MergeOrder#NEVER} if it is not known yet
     */
    public Selection add(Selection reached, int firstRow, long[] orders) {
        Arrays.fill(isRouted.flags, 0, page.size(), (byte) 0);
        for (KeyColumns limit : limits) {
            limit.take(reached, isRouted);
        }
        if (needsLineHashes) {
            lines.take(page);
        }
        Selection routed = isRouted.holding(reached);
        for (GroupOutput group : groups) {
            for (int nth = 0; nth < routed.size; nth++) {
                group.write(routed.rows[nth], firstRow, orders);
            }
        }
        return routed;
    }

    /** Gives its order to each click of earlier pages that has none yet. */
    public void settle(long order) {
        Arrays.stream(groups).forEach(group -> group.buffers.settle(order));
    }

    /** The memory that the clicks take until they are decided. */
    public long bytes() {
        return Arrays.stream(groups).mapToLong(group -> group.buffers.bytes()).sum();
    }

    /** The inputs of each group, in the order of {@link LimitGroup#of}. */
    public List<List<ShardInput>> inputs(long digest) {
        return Arrays.stream(groups)
                .map(group -> group.buffers.inputs(part, digest))
                .toList();
    }

    /** One for each limit. */
    public List<TouchedShards> touched() {
        return Arrays.stream(limits).map(KeyColumns::touched).toList();
    }

    private long limitsWithKey(int row) {
        long bits = 0;
        for (int i = 0; i < limits.length; i++) {
            bits |= limits[i].keys.has(row) ? 1L << i : 0;
        }
        return bits;
    }
}
