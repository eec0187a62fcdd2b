package dev.clicksieve.domain.limit;

/** The click times that one ban covers, in epoch milliseconds. {@code until} is exclusive. */
public record BanSpan(long from, long until) {
    boolean covers(long time) {
        return from <= time && time < until;
    }
}
