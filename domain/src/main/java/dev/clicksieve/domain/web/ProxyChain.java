package dev.clicksieve.domain.web;

import dev.clicksieve.domain.text.FieldValues;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the client among the addresses that proxies have recorded, as in {@code X-Forwarded-For}. */
public final class ProxyChain {
    /** The private, loopback and link-local ranges. */
    private static final List<String> ALWAYS_TRUSTED = List.of(
            "10.0.0.0/8",
            "172.16.0.0/12",
            "192.168.0.0/16",
            "127.0.0.0/8",
            "169.254.0.0/16",
            "::1",
            "fc00::/7",
            "fe80::/10");

    private final IpRange[] trusted;

    /** The ranges of the proxies that are trusted besides the private ones must be valid. */
    public ProxyChain(List<String> trustedRanges) {
        trusted = Stream.concat(ALWAYS_TRUSTED.stream(), trustedRanges.stream())
                .map(range -> IpRange.parse(range).orElseThrow())
                .toArray(IpRange[]::new);
    }

    /**
     * Returns the rightmost address that is not a trusted proxy, or else the leftmost. Each proxy adds its peer on the right, so only what a client has forged stands further left. The search also ends at an entry such as {@code unknown}, because nothing to its left can be trusted.
     *
     * @param chain has its entries separated by commas
     */
    public Optional<IpAddress> clientOf(String chain) {
        Optional<IpAddress> client = Optional.empty();
        for (int end = chain.length(), comma;
                end > 0 && client.map(this::trusts).orElse(true);
                end = comma) {
            comma = chain.lastIndexOf(',', end - 1);
            String entry = FieldValues.trim(chain.substring(comma + 1, end));
            Optional<IpAddress> hop = IpAddress.parse(entry);
            if (hop.isPresent()) {
                client = hop;
            } else if (!FieldValues.isMissing(entry) && !entry.equals("unix:")) {
                break;
            }
        }
        return client;
    }

    public boolean trusts(IpAddress address) {
        for (IpRange range : trusted) {
            if (range.contains(address)) {
                return true;
            }
        }
        return false;
    }
}
