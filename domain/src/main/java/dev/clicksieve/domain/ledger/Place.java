package dev.clicksieve.domain.ledger;

import java.io.Serializable;

/**
 * Where a line was read.
 *
 * @param origin a file, a socket address, or a topic and partition
 * @param offset of the line's first byte, or of its message
 */
public record Place(String origin, long offset) implements Serializable {}
