package dev.clicksieve.engine.keyed;

import dev.clicksieve.application.limit.TouchedShards;
import dev.clicksieve.engine.bytes.LongNumbers;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Notes which shards of which windows some rows need. Most rows have the window of the row before. */
public final class WindowShards {
    private final LongNumbers windows = new LongNumbers();
    private long[] shardsByWindow = new long[16];
    private long lastWindow;
    private int last = -1;

    public void add(long window, int shard) {
        if (window != lastWindow || last < 0) {
            lastWindow = window;
            last = windows.numberOf(window);
            shardsByWindow = last < shardsByWindow.length ? shardsByWindow : Arrays.copyOf(shardsByWindow, 2 * last);
        }
        shardsByWindow[last] |= 1L << shard;
    }

    public TouchedShards touched(long ofBans) {
        return new TouchedShards(
                IntStream.range(0, windows.size())
                        .boxed()
                        .collect(Collectors.toMap(windows::value, window -> shardsByWindow[window])),
                ofBans);
    }
}
