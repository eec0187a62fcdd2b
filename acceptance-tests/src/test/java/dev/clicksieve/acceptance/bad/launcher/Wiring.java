package dev.clicksieve.acceptance.bad.launcher;

/** Is there to be known. */
public record Wiring() {}
