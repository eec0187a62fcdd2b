package dev.clicksieve.engine;

import dev.clicksieve.domain.time.Windows;

/**
 * Remembers the last answer of {@link Windows#startOf}, because most clicks fall into the same window as the one
 * before.
 */
final class WindowCache {
    private final Windows windows;
    private long start;
    private long fromMillis;
    private long untilMillis;

    WindowCache(Windows windows) {
        this.windows = windows;
    }

    long startOf(long millis) {
        if (millis < fromMillis || millis >= untilMillis) {
            long second = Math.floorDiv(millis, 1000);
            start = windows.startOf(second);
            fromMillis = start * 1000;
            untilMillis = (second + 1) * 1000;
        }
        return start;
    }
}
