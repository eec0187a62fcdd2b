package dev.clicksieve.acceptance.bad.domain;

/** Breaks the rule that the domain has no buffers. */
public final class KeepsABuffer {
    final byte[] block = new byte[8];
}
