package dev.clicksieve.domain.blacklist;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.IDNA;
import dev.clicksieve.domain.text.Bytes;
import dev.clicksieve.domain.text.Dictionary;
import dev.clicksieve.domain.text.SafeText;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Blocks hosts and URLs at an entry's domain or below it. */
final class DomainMatcher extends KeyedMatcher {
    private static final int LONGEST_DOMAIN = 255;

    /** UTS 46 as browsers apply it, under which {@code faß.example} is not {@code fass.example}. */
    private static final IDNA NAMES = IDNA.getUTS46Instance(IDNA.NONTRANSITIONAL_TO_ASCII);

    @Override
    public Optional<String> add(String entry) {
        String bare = entry.replaceFirst("^\\*?\\.", "");
        String host = hostOf(bare);
        boolean hasPath = bare.replaceFirst("^[^/]*//", "").matches("[^/]*/.+");
        if (hasPath || host.length() > LONGEST_DOMAIN || !host.matches("[a-z0-9_-]+(\\.[a-z0-9_-]+)*")) {
            return Optional.of(SafeText.quoted(entry) + " is not a domain");
        }
        addKey(host.getBytes(UTF_8));
        return Optional.empty();
    }

    @Override
    Optional<String> entryFor(String value, @Nullable KeyedMatcher removed) {
        byte[] host = hostOf(value).getBytes(UTF_8);
        for (int from = 0; from < host.length; from = Bytes.find(host, from, host.length, '.') + 1) {
            if (host.length - from <= LONGEST_DOMAIN && find(host, from, host.length, removed) != Dictionary.MISSING) {
                return Optional.of(Bytes.string(host, from, host.length));
            }
        }
        return Optional.empty();
    }

    /** In lower case and Punycode, without scheme, user, port, path or final dot. */
    private static String hostOf(String value) {
        int slash = endOfAuthority(value, 0);
        boolean hasScheme = value.startsWith("//", slash) && (slash == 0 || value.charAt(slash - 1) == ':');
        int from = hasScheme ? slash + 2 : 0;
        String authority = value.substring(from, endOfAuthority(value, from));
        String host = authority.substring(authority.lastIndexOf('@') + 1);
        int port = host.indexOf(':');
        host = toAscii(port < 0 ? host : host.substring(0, port)).toLowerCase(Locale.ROOT);
        return host.endsWith(".") ? host.substring(0, host.length() - 1) : host;
    }

    private static int endOfAuthority(String value, int from) {
        int at = from;
        while (at < value.length() && "/?#\\".indexOf(value.charAt(at)) < 0) {
            at++;
        }
        return at;
    }

    private static String toAscii(String host) {
        if (host.length() > LONGEST_DOMAIN || host.chars().allMatch(c -> c < 0x80)) {
            return host;
        }
        return NAMES.nameToASCII(host, new StringBuilder(), new IDNA.Info()).toString();
    }
}
