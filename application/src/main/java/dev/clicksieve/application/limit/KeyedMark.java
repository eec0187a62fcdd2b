package dev.clicksieve.application.limit;

import dev.clicksieve.domain.limit.BlockMark;
import java.io.Serializable;

/** A mark of one key of a budget, in the window that starts at an epoch second. */
public record KeyedMark(String limit, long window, Key key, BlockMark mark) implements Serializable {
    /** The halves of a {@link HashedKey}. */
    public record Key(long high, long low) implements Serializable {}
}
