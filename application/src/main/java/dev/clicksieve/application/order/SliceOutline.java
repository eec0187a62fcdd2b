package dev.clicksieve.application.order;

import dev.clicksieve.domain.order.MergeOrder;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What the driver needs to know of one slice in order to merge it with the others.
 *
 *
 * @param firstRow the number of its first line in its part
 * @param first is null if the slice has no line, as is {@code last}
 * @param highest the highest key of its lines but the last, whose key depends on the line after the slice
 */
public record SliceOutline(
        int firstRow,
        @Nullable Line first,
        long highest,
        @Nullable Line last) implements Serializable {
    /**
     * The first or last line of a slice.
     */
    public record Line(int round, long millis) implements Serializable {
        /** Takes the next line of its log, if there is one. */
        public long keyBefore(@Nullable Line next) {
            return MergeOrder.keyOf(
                    round, millis, next != null && next.round == round ? next.millis : MergeOrder.NO_TIME);
        }
    }
}
