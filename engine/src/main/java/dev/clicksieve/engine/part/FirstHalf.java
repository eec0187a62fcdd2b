package dev.clicksieve.engine.part;

import dev.clicksieve.application.evaluation.BatchTask;
import dev.clicksieve.application.evaluation.CommitSize;
import dev.clicksieve.application.evaluation.SliceReport;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.order.Rounds;
import dev.clicksieve.domain.order.MergeOrder;
import dev.clicksieve.engine.join.PartJoins;
import dev.clicksieve.engine.keyed.ClickRouter;
import dev.clicksieve.engine.keyed.PartSummary;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.read.Feed;
import dev.clicksieve.engine.vector.TimeVector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Sends the rows of each page to the keyed stages, notes where its lines stand in the merged order, and keeps the page. */
final class FirstHalf implements PartReader.Listener {
    private final PartReader reader;
    private final BatchTask task;
    private final int part;
    private final ClickRouter router;
    private final PartJoins joins;
    private final Optional<KeptPages> kept;
    private final List<SliceOrder> orders = new ArrayList<>();
    private final long[] millis = new long[Page.CAPACITY];
    private final long[] orderOfRow = new long[Page.CAPACITY];
    private long bytesOfEarlierOrders;
    private int slice = -1;

    /** Nothing is kept if the lines themselves are wanted, as the part has to be read again for them. */
    FirstHalf(PartReader reader, BatchTask task, Sharding sharding, int part) {
        boolean isMerged = task.rounds() != null && !reader.lines.areReleased();
        this.reader = reader;
        this.part = part;
        this.task = task;
        this.router = new ClickRouter(reader.plan, reader.page, reader.operators, sharding, part, isMerged);
        PartJoins.Origin origin = reader.lines.areReleased()
                ? PartJoins.Origin.A_JOIN
                : isMerged ? PartJoins.Origin.MERGED_LOGS : PartJoins.Origin.LOGS;
        this.joins =
                new PartJoins(reader.plan, reader.screening.joins, reader.page, reader.operators, sharding, origin);
        this.kept = task.showsLines() ? Optional.empty() : Optional.of(new KeptPages(reader));
    }

    @Override
    public void startSlice(Feed feed, int firstRow) {
        slice++;
        Rounds rounds = task.rounds();
        joins.startLog(feed.log());
        if (rounds != null && !feed.isReleased()) {
            orders.add(new SliceOrder(
                    feed.slice().orElseThrow(),
                    firstRow,
                    rounds,
                    !reader.plan.joins().isEmpty()));
        }
    }

    /** A line that is skipped has its place in the order too, so that the order does not depend on the rules. */
    @Override
    public void parsed(Selection rows, int firstRow) {
        if (!orders.isEmpty()) {
            long settled = orders.get(slice).add(reader.page, timesOf(rows), firstRow, orderOfRow);
            if (settled != MergeOrder.NEVER) {
                router.settle(settled);
                joins.settle(settled);
            }
        }
    }

    @Override
    public void screened(Screened rows, int firstRow) {
        joins.add(firstRow, orderOfRow);
        Selection routed = router.add(rows.passed(), firstRow, orderOfRow);
        kept.ifPresent(pages -> pages.add(reader.page, rows, routed, slice, firstRow));
    }

    @Override
    public void endSlice() {
        router.settle(MergeOrder.NEVER);
        joins.settle(MergeOrder.NEVER);
        bytesOfEarlierOrders += orders.isEmpty() ? 0 : orders.get(slice).bytes();
    }

    @Override
    public boolean hasRoom() {
        return CommitSize.ofWaitingClicks(waitingBytes()) <= task.maxCells();
    }

    ScreenedPart finish(List<SliceReport> reports) {
        Optional<KeptPages> whole = kept.filter(pages -> pages.isWhole() && hasRoom());
        PartSummary summary = new PartSummary(
                reader.rows(),
                reader.digest(),
                waitingBytes() + whole.map(KeptPages::bytes).orElse(0L),
                router.touched(),
                orders.stream().map(SliceOrder::outline).toList(),
                hasRoom());
        return new ScreenedPart(
                joins.summary(summary, orders.stream().map(SliceOrder::keys).toList(), reader.lines.answered()),
                joins.seekers(reader.digest()),
                hasRoom()
                        ? Stream.concat(
                                        router.inputs(reader.digest()).stream(),
                                        joins.inputs(part, reader.digest()).stream())
                                .toList()
                        : List.of(),
                new ScreenedPart.ForSecondHalf(orders, reports, reader.evidence()),
                whole);
    }

    /** Each row has a byte for its decision. */
    private long waitingBytes() {
        return router.bytes() + joins.bytes() + reader.rows() + bytesOfEarlierOrders;
    }

    /** The time of reading is no time of the line's, as it differs with each reading. */
    private long[] timesOf(Selection parsed) {
        TimeVector times = reader.screening.times;
        boolean isInLine = reader.plan.pipeline().timing().isInLine();
        times.load(parsed);
        if (isInLine && parsed.size == reader.page.size()) {
            return times.millis;
        }
        Arrays.fill(millis, 0, reader.page.size(), MergeOrder.NO_TIME);
        for (int nth = 0; nth < parsed.size; nth++) {
            int row = parsed.rows[nth];
            millis[row] =
                    isInLine || reader.page.arrival(row) != Page.NO_ARRIVAL ? times.millis[row] : MergeOrder.NO_TIME;
        }
        return millis;
    }
}
