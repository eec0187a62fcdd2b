package dev.clicksieve.storage.statement;

/**
 * The lines that a statement has for one window, in the order of their keys. A window that was found unchanged has a
 * section without lines, so that the next close need not compare it again.
 *
 * @param corrects the number of the statement whose range holds the window, or 0 if that is this one
 * @param stamp what the count's index had for the window before its rows were read; each commit to the window changes that
 * @param firstPiece the lines are in the pieces from this one up to {@code endPiece}
 */
record Section(long window, int corrects, String stamp, int firstPiece, int endPiece) {}
