package dev.clicksieve.engine.join;

import java.util.Arrays;

/** Finds the next of some values that is above a bound, in logarithmic time. */
final class MaxTree {
    private final int size;
    private final int leaves;

    /** Node 1 is the root, and each node has the higher value of its two children. */
    private final long[] nodes;

    MaxTree(long[] values) {
        size = values.length;
        leaves = 2 * Integer.highestOneBit(Math.max(1, size));
        nodes = new long[2 * leaves];
        Arrays.fill(nodes, leaves + size, nodes.length, Long.MIN_VALUE);
        System.arraycopy(values, 0, nodes, leaves, size);
        for (int node = leaves - 1; node > 0; node--) {
            nodes[node] = Math.max(nodes[2 * node], nodes[2 * node + 1]);
        }
    }

    /** Returns the number of values if there is none from this index on. */
    int firstAbove(int from, long bound) {
        int node = leaves + from;
        while (nodes[node] <= bound) {
            if (Integer.bitCount(++node) == 1) {
                return size;
            }
            node >>= Integer.numberOfTrailingZeros(node);
        }
        while (node < leaves) {
            node = nodes[2 * node] > bound ? 2 * node : 2 * node + 1;
        }
        return node - leaves;
    }
}
