package dev.clicksieve.engine.keyed;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.clicksieve.application.limit.KeyHasher;
import dev.clicksieve.application.limit.Sharding;
import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.domain.limit.Demand;
import dev.clicksieve.domain.limit.Limit;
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

/** Hashes one limit's keys for a page, and writes what a shard needs to know of each click. */
final class KeyColumns {
    /** The text of a number has at most 64 characters, and grows by a few when it is written again. */
    private static final int MOST_BYTES_OF_A_NUMBER = 128;

    final HashColumn keys;

    final TimeVector windowTimes;
    private final HashColumn bannable = new HashColumn();
    private final Page page;
    private final List<FlagVector> only;
    private final KeyColumn key;
    private final KeyColumn distinct;
    private final long[] values = new long[Page.CAPACITY];
    private final DecimalVector[] numbers;
    private final KeyHasher hasher;
    private final WindowCache windows;
    private final int banField;
    private final boolean needsText;
    private final boolean keepsSpend;

    private final WindowShards touched = new WindowShards();
    private long shardsOfBans;

    KeyColumns(Plan.LimitStage stage, Page page, Operators operators, Sharding sharding, ZoneId zone) {
        Limit limit = stage.limit();
        this.page = page;
        this.only = operators.flags(stage.only());

        this.numbers = stage.numbers().stream().map(operators::of).toArray(DecimalVector[]::new);
        this.hasher = new KeyHasher(sharding, limit);
        this.windowTimes = (TimeVector) operators.of(stage.windowTime());
        this.windows = new WindowCache(limit.windowing(zone).windows());
        this.banField = limit.by().indexOf(limit.ban().field());
        this.needsText = ShardInput.needsText(limit);
        this.keepsSpend = limit.keepsSpend();
        this.key = new KeyColumn(stage.key(), hasher, page, operators);
        this.keys = key.hashes;
        this.distinct = new KeyColumn(stage.distinct(), hasher, page, operators);
    }

    /** Takes the rows that have reached the limits, and flags those about which this limit has something to say. */
    void take(Selection reached, FlagVector isRouted) {
        keys.clear(page.size());
        bannable.clear(page.size());
        Selection applying = FlagVector.holding(only, reached);
        if (banField >= 0) {
            isRouted.raise(hashBannable(key.withAnId(banField, applying)));
        }
        Selection complete = key.take(applying);
        for (DecimalVector number : numbers) {
            number.load(complete);
        }
        if (distinct.values.length > 0) {
            hashValues(complete);
        }
        windowTimes.load(complete);
        for (int nth = 0; nth < complete.size; nth++) {
            int row = complete.rows[nth];
            touched.add(windows.startOf(windowTimes.millis[row]), keys.shards[row]);
        }
        isRouted.raise(complete);
    }

    /** The shard of the click's key or else of its bannable value, or {@link ShardInput#MISSING} if it has neither. */
    int shardOf(int row) {
        return keys.has(row) ? keys.shards[row] : bannable.shards[row];
    }

    /** The most bytes that {@link #write} needs. */
    int mostBytes(int row) {
        int text = needsText && keys.has(row) ? key.joined.ends[row] - key.joined.starts[row] : 0;
        return 2 * HashColumn.BYTES + numbers.length * MOST_BYTES_OF_A_NUMBER + 2 * Long.BYTES + Integer.BYTES + text;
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
            if (distinct.values.length > 0) {
                out.putLong(values[row]);
            }
            if (keepsSpend) {
                out.putLong(lineHash);
            }
            if (needsText) {
                int length = key.joined.ends[row] - key.joined.starts[row];
                out.putInt(length).put(page.text, key.joined.starts[row], length);
            }
        }
        if (banField >= 0) {
            bannable.write(row, out);
        }
    }

    TouchedShards touched() {
        return touched.touched(shardsOfBans);
    }

    private void hashValues(Selection rows) {
        TextVector text = distinct.values[0];
        Arrays.fill(values, 0, page.size(), Demand.NO_VALUE);
        distinct.withAnId(0, rows)
                .forEach(row -> values[row] = Demand.valueOf(page.text, text.starts[row], text.ends[row]));
    }

    private Selection hashBannable(Selection rows) {
        TextVector value = key.values[banField];
        for (int nth = 0; nth < rows.size; nth++) {
            int row = rows.rows[nth];
            bannable.set(row, hasher.ofValue(page.text, value.starts[row], value.ends[row]));
            shardsOfBans |= 1L << bannable.shards[row];
        }
        return rows;
    }
}
