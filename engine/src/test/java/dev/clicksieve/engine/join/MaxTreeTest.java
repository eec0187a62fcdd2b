package dev.clicksieve.engine.join;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class MaxTreeTest {
    @Property(seed = "30", tries = 200)
    void itFindsWhatAScanFinds(@ForAll long seed) {
        Random random = new Random(seed);
        long[] values = random.longs(random.nextInt(70), -20, 20).toArray();
        MaxTree tree = new MaxTree(values);
        for (int from = 0; from <= values.length; from++) {
            long bound = random.nextLong(-25, 25);
            int scanned = IntStream.range(from, values.length)
                    .filter(index -> values[index] > bound)
                    .findFirst()
                    .orElse(values.length);
            assertThat(tree.firstAbove(from, bound)).isEqualTo(scanned);
        }
    }

    @Example
    void nothingIsAboveTheHighestBound() {
        assertThat(new MaxTree(new long[] {Long.MIN_VALUE, Long.MAX_VALUE}).firstAbove(0, Long.MAX_VALUE))
                .isEqualTo(2);
    }
}
