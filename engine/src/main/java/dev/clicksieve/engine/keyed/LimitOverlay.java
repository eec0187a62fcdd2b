package dev.clicksieve.engine.keyed;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Ordering;
import dev.clicksieve.application.limit.BudgetUse;
import dev.clicksieve.application.limit.DayUse;
import dev.clicksieve.application.limit.KeyHasher;
import dev.clicksieve.application.limit.LimitSnapshot;
import dev.clicksieve.domain.keyed.KeyedState;
import dev.clicksieve.domain.limit.BanSpans;
import dev.clicksieve.domain.limit.Demand;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitKey;
import dev.clicksieve.domain.limit.LimitState;
import dev.clicksieve.domain.limit.SpendJournal;
import dev.clicksieve.domain.limit.Usage;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.engine.bytes.GrowingBuffer;
import dev.clicksieve.engine.page.WindowCache;
import dev.clicksieve.engine.vector.Decimals;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One limit's side of the clicks of one shard. It stands for the state of the click that it was last moved to. */
final class LimitOverlay implements LimitState {

    final Limit limit;
    final ShardJournal journal;

    private final WindowCache windows;
    private final StateOverlay<Usage> usages;
    private final StateOverlay<BanSpans> banned;
    private final StateOverlay<Usage>.Cursor own;
    private final StateOverlay<Usage>.Cursor neighbour;
    private final StateOverlay<BanSpans>.Cursor bans;
    private final boolean slides;
    private final boolean hasBans;
    private final boolean hasMaxField;
    private final boolean hasValues;
    private final boolean needsText;
    private final boolean keepsSpend;
    private final @Nullable Demand commonDemand;
    private final @Nullable Demand[] demands;

    /** The input in which the text of each click's key lies, and where its length stands. */
    private final byte[][] texts;

    private final int[] textsAt;
    private int click;

    LimitOverlay(Limit limit, ShardProcessor processor, LimitSnapshot.Session session, int clicks) {
        this.limit = limit;
        this.windows =
                new WindowCache(limit.windowing(processor.pipeline().zone()).windows());
        this.usages = new StateOverlay<>(
                (window, shard) -> session.usages(limit, window, shard),
                processor.snapshot().forgottenWindows(limit),
                limit.kind().noUsage(),
                clicks);
        this.banned =
                new StateOverlay<>((window, shard) -> session.bans(limit, shard), Set.of(), BanSpans.NONE, clicks);
        this.slides = limit.slides();
        this.hasBans = limit.bans();
        this.hasMaxField = limit.maxField().isPresent();
        this.hasValues = limit.distinctField().isPresent();
        this.needsText = ShardInput.needsText(limit);
        this.keepsSpend = limit.keepsSpend();
        this.own = usages.newCursor(clicks);
        this.journal = new ShardJournal(limit, processor, own, keepsSpend ? clicks : 0);
        this.neighbour = usages.newCursor(slides ? clicks : 0);
        this.bans = banned.newCursor(hasBans ? clicks : 0);
        this.commonDemand =
                limit.demandFields().isEmpty() && !hasValues ? limit.demandOf(null, null, Demand.NO_VALUE) : null;
        this.demands = new Demand[clicks];
        this.texts = new byte[needsText ? clicks : 0][];
        this.textsAt = new int[texts.length];
    }

    /** Reads what {@link KeyColumns#write} wrote. A click that is not taken touches no state, and its number is used again. */
    @SuppressWarnings("ByteBufferBackingArray") // The buffer wraps a whole array.
    void read(ByteBuffer in, int number, long windowMillis, boolean isTaken) {
        int shard = in.get();
        boolean hasKey = shard != ShardInput.MISSING;
        long high = hasKey ? in.getLong() : 0;
        long low = hasKey ? in.getLong() : 0;
        demands[number] = !hasKey
                ? null
                : commonDemand != null
                        ? commonDemand
                        : limit.demandOf(
                                limit.isBudget() ? numberIn(in) : null,
                                hasMaxField ? numberIn(in) : null,
                                hasValues ? in.getLong() : Demand.NO_VALUE);
        if (hasKey && keepsSpend) {
            journal.set(number, in.getLong(), windowMillis);
        }
        if (hasKey && needsText) {
            texts[number] = in.array();
            textsAt[number] = in.position();
            in.position(textsAt[number] + Integer.BYTES + in.getInt(textsAt[number]));
        }
        if (isTaken) {
            setKey(number, windowMillis, shard, high, low);
        }
        if (hasBans) {
            int ofValue = in.get();
            boolean hasValue = ofValue != ShardInput.MISSING;
            bans.set(
                    number,
                    0,
                    isTaken ? ofValue : ShardInput.MISSING,
                    hasValue ? in.getLong() : 0,
                    hasValue ? in.getLong() : 0);
        }
    }

    void load() {
        usages.load();
        banned.load();
    }

    void moveTo(int number) {
        click = number;
        own.moveTo(number);
        if (slides) {
            neighbour.moveTo(number);
        }
        if (hasBans) {
            bans.moveTo(number);
        }
    }

    @Override
    public @Nullable Demand demand() {
        return demands[click];
    }

    @Override
    public boolean isForgotten() {
        return own.isForgotten() || (slides && neighbour.isForgotten());
    }

    @Override
    public long window() {
        return own.window();
    }

    @Override
    public KeyedState<Usage> usage() {
        return own;
    }

    @Override
    public KeyedState<Usage> neighbour() {
        return neighbour;
    }

    @Override
    public KeyedState<BanSpans> bans() {
        return bans;
    }

    @Override
    public SpendJournal journal() {
        return journal;
    }

    /** Only a limit with a ban or a budget has the values of its keys. */
    LimitKey key() {
        return new LimitKey(window(), valuesOf(click));
    }

    Stream<LimitSnapshot.Append> changes() {
        return Stream.concat(usages.changes(), banned.changes());
    }

    /** What each changed key of a budget has spent. Of a window with too many to list, it gives the fullest. */
    Stream<BudgetUse> budgetUses(ShardClicks clicks) {
        return usages.places()
                .filter(place -> limit.isBudget())
                .flatMap(place -> keysToList(place)
                        .map(key -> new BudgetUse(
                                        limit.name(),
                                        place.window,
                                        FieldValues.keyText(valuesOf(place.lastWriterOf(key))),
                                        sumOf(place, key).toPlainString(),
                                        requireNonNull(demands[place.lastWriterOf(key)])
                                                .maxText(),
                                        clicks.offsetOf(place.lastWriterOf(key), limit))
                                .withShortKey()));
    }

    Stream<DayUse> dayUses() {
        return journal.charges().stream()
                .map(day -> new DayUse(
                        limit.name(),
                        day.day,
                        FieldValues.keyText(valuesOf(day.click)),
                        day.amount,
                        requireNonNull(demands[day.click]).maxText()));
    }

    private Stream<Integer> keysToList(BatchKeys<Usage> place) {
        Stream<Integer> changed = IntStream.of(place.changed()).boxed();
        if (place.size() <= BudgetUse.MOST_KEYS) {
            return changed;
        }
        double[] shares = new double[place.size()];
        IntStream.of(place.changed())
                .forEach(key -> shares[key] = BudgetUse.shareOf(
                        sumOf(place, key),
                        requireNonNull(demands[place.lastWriterOf(key)]).max()));
        Comparator<Integer> byShare = Comparator.comparingDouble(key -> shares[key]);
        return Ordering.from(byShare).greatestOf(changed.iterator(), 2 * BudgetUse.FULLEST).stream();
    }

    private static BigDecimal sumOf(BatchKeys<Usage> place, int key) {
        return ((Usage.Spend) place.value(key)).sum();
    }

    private void setKey(int number, long millis, int shard, long high, long low) {
        long window = windows.startOf(millis);
        own.set(number, window, shard, high, low);
        if (slides) {
            OptionalLong other = limit.neighbourOf(window, millis, windows::startOf);
            neighbour.set(number, other.orElse(window), other.isPresent() ? shard : ShardInput.MISSING, high, low);
        }
    }

    private List<String> valuesOf(int number) {
        int from = textsAt[number] + Integer.BYTES;
        return KeyHasher.split(
                texts[number], from, from + GrowingBuffer.wrap(texts[number]).getInt(textsAt[number]));
    }

    private static @Nullable BigDecimal numberIn(ByteBuffer in) {
        long decimal = in.getLong();
        if (!Decimals.isLarge(decimal)) {
            return Decimals.scaleOf(decimal) < 0 ? null : Decimals.numberOf(decimal);
        }
        byte[] text = new byte[in.getInt()];
        in.get(text);
        return new BigDecimal(new String(text, US_ASCII));
    }
}
