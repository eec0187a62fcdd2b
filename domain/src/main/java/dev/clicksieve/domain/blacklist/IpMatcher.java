package dev.clicksieve.domain.blacklist;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.clicksieve.domain.text.SafeText;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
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

    /** The first entry of each network, as it was written. */
    private final Map<String, String> entries = new HashMap<>();

    private final BitSet prefixLengths = new BitSet();

    IpMatcher() {
        super(new HashSet<>());
    }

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
        String network = networkOf(address.getBytes(), length);
        addKey(network);
        entries.putIfAbsent(network, entry);
        prefixLengths.set(length);
        return Optional.empty();
    }

    @Override
    Optional<String> entryFor(String value, Predicate<String> isListed) {
        IPAddress address = value.indexOf('/') < 0 ? parse(value) : null;
        if (address == null) {
            return Optional.empty();
        }
        byte[] bytes = address.getBytes();
        int shortest = address.isIPv4() ? IPV4_IN_IPV6 : 0;
        for (int length = prefixLengths.length() - 1;
                length >= shortest;
                length = prefixLengths.previousSetBit(length - 1)) {
            String network = networkOf(bytes, length);
            if (isListed.test(network)) {
                return Optional.ofNullable(entries.get(network));
            }
        }
        return Optional.empty();
    }

    private static @Nullable IPAddress parse(String text) {
        boolean mayBeOne = text.length() <= LONGEST_TEXT && (text.indexOf('.') > 0 || text.indexOf(':') >= 0);
        return mayBeOne ? new IPAddressString(text, PLAIN_NOTATION).getAddress() : null;
    }

    /** The key of a network is its 16 bytes and then its prefix length, a character each. IPv4 is in its IPv6 form. */
    private static String networkOf(byte[] address, int length) {
        byte[] key = new byte[17];
        Arrays.fill(key, 10, 12, (byte) 0xFF);
        System.arraycopy(address, 0, key, 16 - address.length, address.length);
        if (length < 128) {
            key[length / 8] &= (byte) (0xFF00 >> (length % 8));
            Arrays.fill(key, length / 8 + 1, 16, (byte) 0);
        }
        key[16] = (byte) length;
        return new String(key, ISO_8859_1);
    }
}
