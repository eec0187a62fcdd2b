package dev.clicksieve.domain.ledger;

import java.io.Serializable;

/** What is wrong with a line: the reason that the ledger counts, and the particulars. */
public record Rejection(Reason reason, String detail) implements Serializable {}
