package dev.clicksieve.domain.join;

import java.io.Serializable;

/**
 * All that a join keeps of a line of its {@code to}.
 *
 * @param number is higher for each partner of a key that is read later
 * @param line tells the line from others of its time, if it seeks a partner too; otherwise it is {@link #NO_LINE}
 * @param fields as {@link PartnerFields} packs them
 */
public record Partner(long millis, long number, long line, String fields) implements Serializable {
    public static final long NO_LINE = 0;
}
