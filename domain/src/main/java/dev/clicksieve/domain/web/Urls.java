package dev.clicksieve.domain.web;

import com.google.common.net.InternetDomainName;
import dev.clicksieve.domain.text.ByteEscapes;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Takes parts out of URLs as logs hold them, which {@link java.net.URI} would often refuse. Each function takes linear time, and returns empty text if there is no such part.
 */
public final class Urls {
    private static final int LONGEST_HOST = 255;
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}_][\\p{L}\\p{M}\\p{N}_.-]*");

    private Urls() {}

    /** The decoded value of the first parameter of this name, in a URL, a path or a bare query string. */
    public static String parameter(String url, String name) {
        int end = indexOfAny(url, "#", 0);
        int first = indexOfAny(url, "=/?", 0);
        boolean isBareQuery = url.startsWith("=", first);
        for (int start = isBareQuery ? 0 : indexOfAny(url, "?", 0) + 1; start < end; ) {
            int next = indexOfAny(url, "&#", start);
            int equals = indexOfAny(url, "=&#", start);
            if (decode(url.substring(start, equals).replace('+', ' ')).equals(name)) {
                return decode(url.substring(Math.min(equals + 1, next), next).replace('+', ' '));
            }
            start = next + 1;
        }
        return "";
    }

    /** The decoded path of a URL or of a request, without its query and fragment. */
    public static String path(String url) {
        int authority = url.startsWith("/") ? 0 : startOfAuthority(url);
        int start = authority == 0 ? 0 : indexOfAny(url, "/?#", authority);
        return url.startsWith("/", start)
                ? decode(url.substring(start, indexOfAny(url, "?#", start)))
                : authority > 0 ? "/" : "";
    }

    /** The host of a URL, or a bare host, in lower case and without its port. */
    public static String host(String url) {
        String host = writtenHost(url).toLowerCase(Locale.ROOT);
        if (host.startsWith("[")) {
            return IpAddress.parse(host).map(IpAddress::toString).orElse("");
        }
        return host.length() <= LONGEST_HOST && NAME.matcher(host).matches() ? host : "";
    }

    /** The domain that can be registered, by the public suffix list. An unlisted top-level domain is a suffix too. */
    public static String registrableDomain(String url) {
        String host = host(url);
        if (!InternetDomainName.isValid(host)) {
            return "";
        }
        InternetDomainName name = InternetDomainName.from(host);
        if (name.hasPublicSuffix()) {
            return name.isUnderPublicSuffix() ? name.topPrivateDomain().toString() : "";
        }
        List<String> labels = name.parts();
        return labels.size() < 2 ? "" : String.join(".", labels.subList(labels.size() - 2, labels.size()));
    }

    /** Whatever stands in the place of the host, without scheme, user, port, path or final dot. */
    public static String writtenHost(String url) {
        int from = startOfAuthority(url);
        String authority = url.substring(from, indexOfAny(url, "/?#\\", from));
        String host = authority.substring(authority.lastIndexOf('@') + 1);
        int end = indexOfAny(host, ":", host.startsWith("[") ? indexOfAny(host, "]", 0) : 0);
        return host.substring(0, host.startsWith(".", end - 1) ? end - 1 : end);
    }

    /** Returns 0 if the text has no {@code //} before its host. */
    private static int startOfAuthority(String url) {
        int slash = indexOfAny(url, "/?#\\", 0);
        return url.startsWith("//", slash) && (slash == 0 || url.charAt(slash - 1) == ':') ? slash + 2 : 0;
    }

    /** An escape that is broken, or is not UTF-8, stays as it is written. */
    private static String decode(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        StringBuilder decoded = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); ) {
            int next = text.charAt(at) == '%' ? ByteEscapes.appendCharacter(text, at, "%", decoded) : at;
            if (next == at) {
                decoded.append(text.charAt(next++));
            }
            at = next;
        }
        return decoded.toString();
    }

    /** Returns the text's length if it has none of the characters. */
    private static int indexOfAny(String text, String characters, int from) {
        int at = from;
        while (at < text.length() && characters.indexOf(text.charAt(at)) < 0) {
            at++;
        }
        return at;
    }
}
