package dev.clicksieve.adapters.file.output;

import java.util.List;

/**
 * Some commits whose lines are published together and in order.
 *
 * @param first the number of the first commit that it was made of, which names its files for good
 */
record Roll(long first, List<Manifest> commits) {}
