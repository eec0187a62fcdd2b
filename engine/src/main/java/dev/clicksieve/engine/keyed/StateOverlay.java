package dev.clicksieve.engine.keyed;

import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.limit.KeyedMark;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.domain.keyed.KeyedState;
import dev.clicksieve.engine.bytes.LongNumbers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One kind of state of one keyed rule, as far as the clicks of one shard touch it. It knows nothing of the rule. The first
 * pages of all keys are loaded together, and any further page when it is asked for.
 *
 * @param <V> the value of a page
 */
public final class StateOverlay<V> {
    private static final int NO_KEY = -1;
    private static final int FORGOTTEN = -2;
    private static final int SHARD_BITS = 6;

    private final Shards<V> shards;
    private final Set<Long> forgotten;
    private final V absent;
    private final int clicks;
    private final LongNumbers placeNumbers = new LongNumbers();

    /** By its number. A place is one shard of one window, and is null if that has been forgotten. */
    private final List<@Nullable BatchKeys<V>> places = new ArrayList<>();

    @FunctionalInterface
    public interface Shards<V> {
        LimitSnapshot.Shard<V> of(long window, int shard);
    }

    /** One key for each click, or none. It stands for the state of the click that it was last moved to. */
    public final class Cursor implements KeyedState<V> {
        /** For each click, the number of its place and then of its key there. */
        private int[] numbers;

        private @Nullable BatchKeys<V> place;
        private int key;
        private int click;

        private Cursor(int room) {
            numbers = new int[2 * room];
        }

        /** A click has no key if the shard is {@link ShardInput#MISSING}. */
        public void set(int ofClick, long window, int shard, long high, long low) {
            int number = shard == ShardInput.MISSING ? NO_KEY : numberOf(window, shard);
            BatchKeys<V> keys = number == NO_KEY ? null : places.get(number);
            if (2 * ofClick >= numbers.length) {
                numbers = Arrays.copyOf(numbers, 4 * (ofClick + 1));
            }
            numbers[2 * ofClick] = keys == null && number != NO_KEY ? FORGOTTEN : number;
            numbers[2 * ofClick + 1] = keys == null ? 0 : keys.add(high, low);
        }

        public void moveTo(int other) {
            click = other;
            place = numbers[2 * click] < 0 ? null : places.get(numbers[2 * click]);
            key = numbers[2 * click + 1];
        }

        int click() {
            return click;
        }

        /** A number of 40 bits that is the same for the clicks of one key in one window. */
        long keyNumber() {
            return (long) numbers[2 * click] << Integer.SIZE | key;
        }

        public boolean isForgotten() {
            return numbers[2 * click] == FORGOTTEN;
        }

        long window() {
            return place == null ? 0 : place.window;
        }

        /** The hash of the click's key, which it must have. */
        public KeyedMark.Key key() {
            return new KeyedMark.Key(requireNonNull(place).high(key), place.low(key));
        }

        @Override
        public V get(long page) {
            return place == null ? absent : place.value(page == FIRST ? key : place.pageOf(key, page));
        }

        @Override
        public void put(long page, V value) {
            BatchKeys<V> keys = requireNonNull(place);
            keys.set(page == FIRST ? key : keys.pageOf(key, page), value, click);
        }
    }

    /** @param clicks the most clicks that the batch has for this shard, by which its tables grow */
    public StateOverlay(Shards<V> shards, Set<Long> forgotten, V absent, int clicks) {
        this.clicks = clicks;
        this.shards = shards;
        this.forgotten = forgotten;
        this.absent = absent;
    }

    /** The cursor has room for so many clicks at first, and grows beyond them. */
    public Cursor newCursor(int room) {
        return new Cursor(room);
    }

    /** Call it once every click has its keys. */
    public void load() {
        places().forEach(BatchKeys::loadFirstPages);
    }

    Stream<BatchKeys<V>> places() {
        return places.stream().filter(Objects::nonNull);
    }

    public Stream<LimitSnapshot.Append> changes() {
        return places().filter(BatchKeys::hasChanges).map(BatchKeys::changes);
    }

    private int numberOf(long window, int shard) {
        int number = placeNumbers.numberOf(window << SHARD_BITS | shard);
        if (number == places.size()) {
            places.add(
                    forgotten.contains(window)
                            ? null
                            : new BatchKeys<>(shards.of(window, shard), window, absent, clicks));
        }
        return number;
    }
}
