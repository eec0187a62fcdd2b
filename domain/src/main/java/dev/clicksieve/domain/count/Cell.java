package dev.clicksieve.domain.count;

import java.io.Serializable;
import java.util.List;

/**
 * One key of one count, in one window.
 *
 * @param window its start in epoch seconds, or {@link Count#ALL_TIME}
 * @param key the value of each of the count's {@code by} fields
 */
public record Cell(String count, long window, List<String> key) implements Serializable {}
