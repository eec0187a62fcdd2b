package dev.clicksieve.application.limit;

import java.io.Serializable;

/** A limit's key, or a value that can be banned, as a hash of 128 bits, with the shard that holds its state. */
public record HashedKey(int shard, long high, long low) implements Serializable {
    /** The key under which a page of this key's state is stored. That of the first page is this one. */
    public HashedKey ofPage(long page) {
        return new HashedKey(shard, high ^ page * 0x9E3779B97F4A7C15L, low ^ page * 0xC2B2AE3D27D4EB4FL);
    }
}
