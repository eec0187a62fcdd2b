package dev.clicksieve.engine.keyed;

import java.io.Serializable;

/** Where a click stands in the merged order of its batch, as {@link PartPlaces} says it. */
record ClickPlace(long order, long tie) implements Comparable<ClickPlace>, Serializable {
    @Override
    public int compareTo(ClickPlace other) {
        return order != other.order ? Long.compare(order, other.order) : Long.compare(tie, other.tie);
    }
}
