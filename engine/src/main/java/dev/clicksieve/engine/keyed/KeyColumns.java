package dev.clicksieve.engine.keyed;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.limit.KeyHasher;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.engine.bytes.LongNumbers;
import dev.clicksieve.engine.operator.Operators;
import dev.clicksieve.engine.page.Page;
import dev.clicksieve.engine.page.Selection;
import dev.clicksieve.engine.page.WindowCache;
import dev.clicksieve.engine.plan.Plan;
import dev.clicksieve.engine.vector.DecimalVector;
import dev.clicksieve.engine.vector.Decimals;
import dev.clicksieve.engine.vector.FlagVector;
import dev.clicksieve.engine.vector.TextVector;
import dev.clicksieve.engine.vector.TimeVector;
import java.nio.ByteBuffer;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Hashes one limit's keys for a page, and writes what a shard needs to know of each click. */
final class KeyColumns {
    /** The text of a number has at most 64 characters, and grows by a few when it is written again. */
    private static final int MOST_BYTES_OF_A_NUMBER = 128;

    final HashColumn keys = new HashColumn();

    final TimeVector windowTimes;
    private final HashColumn bannable = new HashColumn();
    private final Page page;
    private final List<FlagVector> only;
    private final TextVector[] values;
    private final List<FlagVector> arePlaceholders;
    private final DecimalVector[] numbers;
    private final KeyHasher hasher;
    private final WindowCache windows;
    private final int banField;
    private final boolean needsText;
    private final boolean keepsSpend;

    /** The values of each key, joined as {@link KeyHasher#join} does. */
    private final TextVector joined;

    private final byte[] isMissing = new byte[Page.CAPACITY];
    private final LongNumbers touchedWindows = new LongNumbers();
    private long[] shardsByWindow = new long[16];
    private long shardsOfBans;

    KeyColumns(Plan.LimitStage stage, Page page, Operators operators, Sharding sharding, ZoneId zone) {
        Limit limit = stage.limit();
        this.page = page;
        this.only = operators.flags(stage.only());
        this.values = stage.key().stream().map(operators::text).toArray(TextVector[]::new);
        this.arePlaceholders = operators.flags(stage.arePlaceholders());
        this.numbers = stage.numbers().stream().map(operators::of).toArray(DecimalVector[]::new);
        this.hasher = new KeyHasher(sharding, limit);
        this.windowTimes = (TimeVector) operators.of(stage.windowTime());
        this.windows = new WindowCache(limit.windowing(zone).windows());
        this.banField = limit.by().indexOf(limit.ban().field());
        this.needsText = ShardInput.needsText(limit);
        this.keepsSpend = limit.keepsSpend();
        this.joined = values.length == 1 ? values[0] : new TextVector(page);
    }

    /** Takes the rows that have reached the limits, and flags those about which this limit has something to say. */
    void take(Selection reached, FlagVector isRouted) {
        keys.clear(page.size());
        bannable.clear(page.size());
        Selection applying = FlagVector.holding(only, reached);
        if (banField >= 0) {
            isRouted.raise(hashBannable(withAnId(banField, applying)));
        }
        Selection complete = applying;
        for (int field = 0; field < values.length; field++) {
            complete = withAnId(field, complete);
        }
        for (DecimalVector number : numbers) {
            number.load(complete);
        }
        windowTimes.load(complete);
        hashKeys(complete);
        isRouted.raise(complete);
    }

    /** The shard of the click's key or else of its bannable value, or {@link ShardInput#MISSING} if it has neither. */
    int shardOf(int row) {
        return keys.has(row) ? keys.shards[row] : bannable.shards[row];
    }

    /** The most bytes that {@link #write} needs. */
    int mostBytes(int row) {
        int text = needsText && keys.has(row) ? joined.ends[row] - joined.starts[row] : 0;
        return 2 * HashColumn.BYTES + numbers.length * MOST_BYTES_OF_A_NUMBER + Long.BYTES + Integer.BYTES + text;
    }

    void write(int row, long lineHash, ByteBuffer out) {
        keys.write(row, out);
        if (keys.has(row)) {
            for (DecimalVector number : numbers) {
                out.putLong(number.decimals[row]);
                if (Decimals.isLarge(number.decimals[row])) {
                    byte[] text = requireNonNull(number.number(row)).toString().getBytes(US_ASCII);
                    out.putInt(text.length).put(text);
                }
            }
            if (keepsSpend) {
                out.putLong(lineHash);
            }
            if (needsText) {
                int length = joined.ends[row] - joined.starts[row];
                out.putInt(length).put(page.text, joined.starts[row], length);
            }
        }
        if (banField >= 0) {
            bannable.write(row, out);
        }
    }

    TouchedShards touched() {
        return new TouchedShards(
                IntStream.range(0, touchedWindows.size())
                        .boxed()
                        .collect(Collectors.toMap(touchedWindows::value, window -> shardsByWindow[window])),
                shardsOfBans);
    }

    private Selection withAnId(int field, Selection rows) {
        TextVector value = values[field];
        value.load(rows);
        for (int nth = 0; nth < rows.size; nth++) {
            int row = rows.rows[nth];
            isMissing[row] = (byte) (FieldValues.isMissing(page.text, value.starts[row], value.ends[row]) ? 1 : 0);
        }
        return arePlaceholders.get(field).failing(rows).where(isMissing, 0);
    }

    private Selection hashBannable(Selection rows) {
        TextVector value = values[banField];
        for (int nth = 0; nth < rows.size; nth++) {
            int row = rows.rows[nth];
            bannable.set(row, hasher.ofValue(page.text, value.starts[row], value.ends[row]));
            shardsOfBans |= 1L << bannable.shards[row];
        }
        return rows;
    }

    private void hashKeys(Selection rows) {
        long start = 0;
        for (int nth = 0, window = -1; nth < rows.size; nth++) {
            int row = rows.rows[nth];
            if (values.length > 1) {
                join(row);
            }
            keys.set(row, hasher.ofKey(page.text, joined.starts[row], joined.ends[row]));
            long own = windows.startOf(windowTimes.millis[row]);
            if (own != start || window < 0) {
                start = own;
                window = touchedWindows.numberOf(start);
                shardsByWindow =
                        window < shardsByWindow.length ? shardsByWindow : Arrays.copyOf(shardsByWindow, 2 * window);
            }
            shardsByWindow[window] |= 1L << keys.shards[row];
        }
    }

    private void join(int row) {
        int start = page.used;
        for (TextVector value : values) {
            page.append(page.text, value.starts[row], value.ends[row]);
            page.text[page.used++] = KeyHasher.SEPARATOR;
        }
        joined.set(row, start, --page.used);
    }
}
