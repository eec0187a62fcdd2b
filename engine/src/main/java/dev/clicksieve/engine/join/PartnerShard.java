package dev.clicksieve.engine.join;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clicksieve.application.limit.HashedKey;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.domain.join.Join;
import dev.clicksieve.domain.join.Pairing;
import dev.clicksieve.domain.join.Partner;
import dev.clicksieve.domain.join.PartnerPage;
import dev.clicksieve.domain.join.Partners;
import dev.clicksieve.domain.join.Seeker;
import dev.clicksieve.domain.keyed.KeyedState;
import dev.clicksieve.engine.bytes.GrowingBuffer;
import dev.clicksieve.engine.keyed.ShardInput;
import dev.clicksieve.engine.keyed.ShardRows;
import dev.clicksieve.engine.keyed.StateOverlay;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Applies {@link Partners} to the rows of one shard, in the merged order, after loading their keys in bulk. */
final class PartnerShard {
    private final PartnerWork work;
    private final Join join;
    private final int shard;
    private final ShardRows rows;
    private final StateOverlay<PartnerPage> pages;

    /** A partner has one slot in it, and a question one for each window that it may look into. */
    private final StateOverlay<PartnerPage>.Cursor cursor;

    private final int[] firstSlots;
    private final long[] lines;
    private final long[] readAts;

    /** The index of each question, and a negative number for a partner. */
    private final int[] questions;

    private final String[] fields;
    private final Map<Integer, GrowingBuffer> answers = new HashMap<>();
    private final PartnerResult result = new PartnerResult();
    private int slots;

    PartnerShard(PartnerWork work, List<ShardInput> inputs, LimitSnapshot.Session session) {
        this.work = work;
        this.join = work.join();
        this.shard = inputs.get(0).shard();
        this.rows = new ShardRows(inputs);
        int most = ShardRows.mostIn(inputs);
        this.pages = new StateOverlay<>(
                (window, number) -> session.partners(join, window, number),
                work.snapshot().forgottenWindows(join),
                PartnerPage.EMPTY,
                most);
        this.cursor = pages.newCursor(2 * most);
        this.questions = new int[most];
        this.firstSlots = new int[most];
        this.lines = new long[most];
        this.readAts = new long[most];
        this.fields = new String[most];
        inputs.forEach(input -> rows.read(input, work.places().get(input.part), this::read));
    }

    PartnerResult decide() {
        pages.load();
        for (int row : rows.inMergedOrder()) {
            if (questions[row] >= 0) {
                answer(row);
            } else {
                add(row);
            }
        }
        pages.changes().forEach(result.appends::add);
        answers.forEach((part, own) -> result.answers.put(part, own.toArray()));
        return result;
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer wraps a whole array.
    private boolean read(ByteBuffer in, int row, boolean isTaken) {

        long millis = rows.millis[row];
        long high = in.getLong();
        long low = in.getLong();
        lines[row] = in.getLong();
        int length = in.getInt();
        boolean asks = length < 0;
        questions[row] = ~length;
        if (asks) {
            readAts[row] = work.isTheDriver(rows.parts[row])
                    ? in.getLong()
                    : isTaken ? work.ticks().settlingOf(rows.orders[row]).tick().now() : 0;
        } else {
            fields[row] = length == 0 ? "" : new String(in.array(), in.position(), length, UTF_8);
            in.position(in.position() + length);
        }
        firstSlots[row] = slots;
        long window = join.windowOf(asks ? join.earliestFor(millis) : millis);
        for (int left = !isTaken ? 0 : asks ? Partners.windowsFor(join, millis) : 1; left > 0; left--) {
            cursor.set(slots++, window, shard, high, low);
            window += join.windowSeconds();
        }
        return isTaken;
    }

    private void answer(int row) {
        long first = join.windowOf(join.earliestFor(rows.millis[row]));
        Pairing pairing = Partners.pair(
                join,
                new Seeker(rows.millis[row], lines[row], readAts[row]),
                window -> stateAt(firstSlots[row] + (int) ((window - first) / join.windowSeconds())));
        if (pairing.kind() != Pairing.Kind.UNMATCHED) {
            Answers.write(
                    questions[row], pairing, answers.computeIfAbsent(rows.parts[row], part -> new GrowingBuffer()));
        }
    }

    /** A partner whose window has been forgotten is not kept, as every line that it fits is too late. */
    private void add(int row) {
        Partner partner = new Partner(rows.millis[row], work.firstNumber() + result.rows++, lines[row], fields[row]);
        KeyedState<PartnerPage> state = stateAt(firstSlots[row]);
        Partners.Awaited awaited = state == null ? null : Partners.add(join, partner, state);
        if (awaited != null) {
            HashedKey key =
                    new HashedKey(shard, cursor.key().high(), cursor.key().low());
            result.arrivals.add(new PartnerResult.Arrival(
                    rows.parts[row], rows.rows[row], rows.orders[row], rows.ties[row], key, partner, awaited));
        }
    }

    private @Nullable KeyedState<PartnerPage> stateAt(int slot) {
        cursor.moveTo(slot);
        return cursor.isForgotten() ? null : cursor;
    }
}
