package dev.clicksieve.domain.join;

import java.util.List;

/**
 * What one join needs to know of a line that has reached it.
 *
 * @param key is empty unless the line seeks a partner and has an id in each field
 * @param keyAsPartner is empty unless the line is a partner
 * @param fields those that it keeps as a partner, as {@link PartnerFields} packs them
 */
public record JoinedLine(long millis, boolean seeks, List<String> key, List<String> keyAsPartner, String fields) {}
