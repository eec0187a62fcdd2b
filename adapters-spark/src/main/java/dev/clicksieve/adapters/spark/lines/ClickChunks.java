package dev.clicksieve.adapters.spark.lines;

import com.google.common.collect.Iterators;
import dev.clicksieve.domain.click.Click;
import java.util.Arrays;
import java.util.Iterator;

/** Groups clicks for Spark to store. A serializer then writes the names of their fields once for each group. */
public final class ClickChunks {
    private static final int CLICKS = 128;

    private ClickChunks() {}

    public static Iterator<Click[]> of(Iterator<Click> clicks) {
        return Iterators.transform(Iterators.partition(clicks, CLICKS), some -> some.toArray(Click[]::new));
    }

    public static Iterator<Click> clicksIn(Iterator<Click[]> chunks) {
        return Iterators.concat(
                Iterators.transform(chunks, chunk -> Arrays.asList(chunk).iterator()));
    }
}
