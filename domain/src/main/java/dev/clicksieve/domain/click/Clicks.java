package dev.clicksieve.domain.click;

import dev.clicksieve.domain.format.Lines;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.ledger.Rejection;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The block of clicks that the stages are working on, by column. A stage asks for its columns once, and takes clicks out
 * only through the methods here, each of which enters them in the ledger.
 */
public final class Clicks {
    final Lines lines = new Lines();
    final int[] rows = new int[Lines.CAPACITY];
    int size;

    private final Map<String, Column> columns = new LinkedHashMap<>();
    private final long[] times = new long[Lines.CAPACITY];
    private final long now;
    private final Account account;

    /** A line whose source knows no time of arrival gets {@code now}. The feed is told each line's fate. */
    public Clicks(Instant now, Optional<Consumer<Fate>> feed) {
        this.now = now.toEpochMilli();
        account = new Account(lines, times, feed.orElse(null));
    }

    public Column column(String field) {
        return columns.computeIfAbsent(field, unused -> new Column());
    }

    /** A column that a table adds, to be shown in each counted click. */
    public Column enrichedColumn(String field) {
        account.showEnriched(field, column(field));
        return column(field);
    }

    /** Whether anyone is told the lines' fates, and so sees all their fields. */
    public boolean isWatched() {
        return account.isWatched();
    }

    /** How many clicks are still in the block. */
    public int size() {
        return size;
    }

    /** The row, in each column, of the nth of them. */
    public int row(int nth) {
        return rows[nth];
    }

    /** In epoch milliseconds. */
    public long time(int row) {
        return times[row];
    }

    public void setTime(int row, long millis) {
        times[row] = millis;
    }

    /** Where the click's line starts in its origin. */
    public long offset(int row) {
        return lines.offset(row);
    }

    public void skip(IntPredicate unwanted, String field) {
        account.skipped(remove(unwanted, row -> account.tellSkipped(row, field)));
    }

    public void block(IntPredicate forbidden, String rule, IntFunction<String> entry) {
        account.blocked(rule, remove(forbidden, row -> account.tellBlocked(row, rule, entry.apply(row))));
    }

    public void observe(IntPredicate forbidden, String rule, IntFunction<String> entry) {
        int observed = 0;
        for (int nth = 0; nth < size; nth++) {
            if (forbidden.test(rows[nth])) {
                observed++;
                if (account.isWatched()) {
                    account.tellObserved(rows[nth], rule, entry.apply(rows[nth]));
                }
            }
        }
        account.observed(rule, observed);
    }

    public void reject(Inspection inspection) {
        int kept = 0;
        for (int nth = 0; nth < size; nth++) {
            Rejection rejection = inspection.rejectionOf(rows[nth]);
            if (rejection == null) {
                rows[kept++] = rows[nth];
            } else {
                account.reject(rows[nth], rejection);
            }
        }
        size = kept;
    }

    /** Notes a click whose value this count's sum could not add. The click stays in the block. */
    public void unsummed(String count) {
        account.unsummed(count);
    }

    /** Enters all that are left as counted. */
    public void count() {
        for (int nth = 0; nth < size && account.isWatched(); nth++) {
            account.tellCounted(rows[nth]);
        }
        account.counted(size);
        size = 0;
    }

    public Ledger ledger() {
        return account.ledger();
    }

    /** Gives each click its time of arrival, which stands until a stage reads another from a field. */
    void timeByArrival() {
        for (int row = 0; row < lines.size(); row++) {
            times[row] = lines.arrival(row, now);
        }
    }

    Account account() {
        return account;
    }

    private int remove(IntPredicate goes, IntConsumer tell) {
        int before = size;
        int kept = 0;
        for (int nth = 0; nth < before; nth++) {
            int row = rows[nth];
            boolean gone = goes.test(row);
            rows[kept] = row;
            kept += gone ? 0 : 1;
            if (account.isWatched() && gone) {
                tell.accept(row);
            }
        }
        size = kept;
        return before - kept;
    }

    /** Reads something of one click. */
    @FunctionalInterface
    public interface Inspection {
        @Nullable
        Rejection rejectionOf(int row);
    }
}
