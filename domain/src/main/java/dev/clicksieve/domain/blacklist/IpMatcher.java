package dev.clicksieve.domain.blacklist;

import dev.clicksieve.domain.text.Dictionary;
import dev.clicksieve.domain.text.SafeText;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Blocks addresses in an entry's range, with one look-up for each length of prefix that the list has. */
final class IpMatcher extends KeyedMatcher {
    private static final int LONGEST_TEXT = 64;
    private static final int IPV4_IN_IPV6 = 96;
    private static final IPAddressStringParameters PLAIN_NOTATION = new IPAddressStringParameters.Builder()
            .allowEmpty(false)
            .allowAll(false)
            .allowSingleSegment(false)
            .allowPrefixOnly(false)
            .allow_inet_aton(false)
            .allowWildcardedSeparator(false)
            .setRangeOptions(IPAddressStringParameters.RangeParameters.NO_RANGE)
            .toParams();

    /**
     * By the number of each key, which is a network as 16 bytes and then its prefix length. IPv4 is held in its IPv6
     * form.
     */
    private final List<String> entries = new ArrayList<>();

    private final BitSet prefixLengths = new BitSet();

    static boolean isRange(String text) {
        IPAddress address = parse(text);
        return address != null && address.isPrefixed();
    }

    @Override
    public Optional<String> add(String entry) {
        IPAddress address = parse(entry);
        if (address == null || (entry.contains("/") && !address.isPrefixed())) {
            return Optional.of(SafeText.quoted(entry) + " is not an IP address or a CIDR range");
        }
        int stated = address.isPrefixed() ? address.getNetworkPrefixLength() : address.getBitCount();
        int length = address.isIPv4() ? IPV4_IN_IPV6 + stated : stated;
        byte[] network = keyOf(address);
        narrow(network, length);
        if (addKey(network)) {
            entries.add(entry);
        }
        prefixLengths.set(length);
        return Optional.empty();
    }

    @Override
    Optional<String> entryFor(String value, @Nullable KeyedMatcher removed) {
        IPAddress address = value.indexOf('/') < 0 ? parse(value) : null;
        if (address == null) {
            return Optional.empty();
        }
        byte[] network = keyOf(address);
        int shortest = address.isIPv4() ? IPV4_IN_IPV6 : 0;
        for (int length = prefixLengths.length() - 1;
                length >= shortest;
                length = prefixLengths.previousSetBit(length - 1)) {
            narrow(network, length);
            int found = find(network, 0, network.length, removed);
            if (found != Dictionary.MISSING) {
                return Optional.of(entries.get(found));
            }
        }
        return Optional.empty();
    }

    private static @Nullable IPAddress parse(String text) {
        boolean mayBeOne = text.length() <= LONGEST_TEXT && (text.indexOf('.') > 0 || text.indexOf(':') >= 0);
        return mayBeOne ? new IPAddressString(text, PLAIN_NOTATION).getAddress() : null;
    }

    private static byte[] keyOf(IPAddress address) {
        byte[] bytes = address.getBytes();
        byte[] key = new byte[17];
        key[10] = (byte) 0xFF;
        key[11] = (byte) 0xFF;
        System.arraycopy(bytes, 0, key, 16 - bytes.length, bytes.length);
        return key;
    }

    private static void narrow(byte[] key, int length) {
        if (length < 128) {
            key[length / 8] &= (byte) (0xFF00 >> (length % 8));
            Arrays.fill(key, length / 8 + 1, 16, (byte) 0);
        }
        key[16] = (byte) length;
    }
}
