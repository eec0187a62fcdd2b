package dev.clicksieve.application.limit;

/** A limit's key, or a value that can be banned, as a hash of 128 bits, with the shard that holds its state. */
public record HashedKey(int shard, long high, long low) {}
