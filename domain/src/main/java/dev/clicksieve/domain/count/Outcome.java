package dev.clicksieve.domain.count;

/** The fates of the lines that a count can take. */
public enum Outcome {
    COUNTED,
    BLOCKED
}
