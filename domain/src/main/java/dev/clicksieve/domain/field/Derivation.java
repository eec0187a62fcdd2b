package dev.clicksieve.domain.field;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.blacklist.Match;
import dev.clicksieve.domain.text.DecimalMark;
import dev.clicksieve.domain.text.FieldValues;
import dev.clicksieve.domain.text.Ids;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.web.IpAddress;
import dev.clicksieve.domain.web.IpRange;
import dev.clicksieve.domain.web.ProxyChain;
import dev.clicksieve.domain.web.Urls;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** How a derived field is worked out from the values of its inputs. What cannot be taken is empty. */
@Api
public sealed interface Derivation extends Serializable {
    /** Makes one text of the inputs. Most derivations use the first that is neither empty nor a dash. */
    default String combine(List<String> inputs) {
        return inputs.size() == 1
                ? inputs.get(0)
                : inputs.stream()
                        .filter(input -> !FieldValues.isMissing(input))
                        .findFirst()
                        .orElse("");
    }

    /** The same, for inputs that write their numbers with these marks. Only a product reads numbers. */
    default String combine(List<String> inputs, List<DecimalMark> marks) {
        return combine(inputs);
    }

    /** Prepares the function of the combined text. The derivation must have no {@link #errors}. */
    default UnaryOperator<String> compile() {
        return UnaryOperator.identity();
    }

    default List<String> errors() {
        return List.of();
    }

    /** How a pipeline file says it. It is stored, to notice a change of meaning, so it must never change. */
    String definition();

    /** Gives the input as it is. */
    record Copy() implements Derivation {
        @Override
        public String definition() {
            return "";
        }
    }

    /** Gives a query parameter of a URL. */
    record Parameter(String name) implements Derivation {
        @Override
        public UnaryOperator<String> compile() {
            return url -> Urls.parameter(url, name);
        }

        @Override
        public List<String> errors() {
            return name.isEmpty() ? List.of("param needs a name") : List.of();
        }

        @Override
        public String definition() {
            return "param " + name;
        }
    }

    /** Gives a part of the input. */
    record Part(Take take) implements Derivation {
        @Override
        public UnaryOperator<String> compile() {
            return take::of;
        }

        @Override
        public String definition() {
            return "take " + take.label();
        }
    }

    /** Gives the client's address, from the addresses of all inputs in order. */
    record ClientIp(List<String> trusted) implements Derivation {
        @Override
        public String combine(List<String> inputs) {
            return String.join(",", inputs);
        }

        @Override
        public UnaryOperator<String> compile() {
            ProxyChain proxies = new ProxyChain(trusted);
            return chain -> proxies.clientOf(chain).map(IpAddress::toString).orElse("");
        }

        @Override
        public List<String> errors() {
            return trusted.stream()
                    .filter(range -> IpRange.parse(range).isEmpty())
                    .map(range -> "trusted " + SafeText.quoted(range) + " is not an IP address or a range")
                    .toList();
        }

        /** Trusting another proxy leaves the field's meaning as it is: the client's address. */
        @Override
        public String definition() {
            return "take client-ip";
        }
    }

    /** Gives the network of an address, such as {@code 203.0.113.0/24}. A whole address has no suffix. */
    record Network(int ipv4Bits, int ipv6Bits) implements Derivation {
        /** An IPv6 client may take any address of its /64, and an IPv4 client has one. */
        public static final Network USUAL = new Network(32, 64);

        private static final int IPV4_BITS = IpAddress.BITS - IpAddress.IPV4_PREFIX;

        @Override
        public UnaryOperator<String> compile() {
            return text -> IpAddress.parse(text)
                    .map(address -> firstOf(address) + suffixFor(address.isIpv4()))
                    .orElse("");
        }

        @Override
        public List<String> errors() {
            return ipv4Bits < 0 || ipv4Bits > IPV4_BITS || ipv6Bits < 0 || ipv6Bits > IpAddress.BITS
                    ? List.of("bits are from 0 to 32 for IPv4, and then from 0 to 128 for IPv6")
                    : List.of();
        }

        @Override
        public String definition() {
            return "take network of " + ipv4Bits + " and " + ipv6Bits + " bits";
        }

        /** The first address of the network that holds this one. */
        public IpAddress firstOf(IpAddress address) {
            return address.firstOfPrefix(address.isIpv4() ? IpAddress.IPV4_PREFIX + ipv4Bits : ipv6Bits);
        }

        /** The text that follows that address. */
        public String suffixFor(boolean isIpv4) {
            int bits = isIpv4 ? ipv4Bits : ipv6Bits;
            return bits == (isIpv4 ? IPV4_BITS : IpAddress.BITS) ? "" : "/" + bits;
        }
    }

    /** Gives the first group of the first match of an RE2 pattern. */
    record Regex(String pattern) implements Derivation {
        @Override
        public UnaryOperator<String> compile() {
            Pattern compiled = Pattern.compile(pattern);
            return text -> {
                Matcher found = compiled.matcher(text);
                return found.find() ? Objects.toString(found.group(1), "") : "";
            };
        }

        @Override
        public List<String> errors() {
            Optional<String> error = Match.REGEX.errorIn(pattern);
            boolean lacksGroup = error.isEmpty() && Pattern.compile(pattern).groupCount() == 0;
            return lacksGroup
                    ? List.of("regex needs a group in parentheses, whose text it gives")
                    : error.stream().toList();
        }

        @Override
        public String definition() {
            return "regex " + pattern;
        }
    }

    /**
     * Gives the inputs joined, or nothing if any of them is empty, a dash or a placeholder, so that such clicks share
     * no allowance.
     */
    record Join(String separator) implements Derivation {
        @Override
        public String combine(List<String> inputs) {
            return inputs.stream().anyMatch(Ids::isNone) ? "" : String.join(separator, inputs);
        }

        @Override
        public String definition() {
            return "join with " + separator;
        }
    }

    /**
     * Gives the exact product of the inputs and a factor, without trailing zeros, and with the first input's decimal
     * mark. It is empty if an input is empty or a dash.
     */
    record Product(BigDecimal factor) implements Derivation {
        /** The product if an input is no number. No sum can add it. */
        public static final String NO_NUMBER = "NaN";

        public Product {
            factor = factor.stripTrailingZeros();
        }

        @Override
        public String combine(List<String> inputs) {
            return combine(inputs, Collections.nCopies(inputs.size(), DecimalMark.POINT));
        }

        @Override
        public String combine(List<String> inputs, List<DecimalMark> marks) {
            if (inputs.stream().anyMatch(FieldValues::isMissing)) {
                return "";
            }
            Optional<BigDecimal> product = Optional.of(factor);
            for (int i = 0; i < inputs.size(); i++) {
                Optional<BigDecimal> input = marks.get(i).parse(inputs.get(i));
                product = product.flatMap(soFar -> input.map(soFar::multiply));
            }
            return product.map(BigDecimal::stripTrailingZeros)
                    .map(marks.get(0)::format)
                    .orElse(NO_NUMBER);
        }

        @Override
        public String definition() {
            return "multiply" + (factor.compareTo(BigDecimal.ONE) == 0 ? "" : " by " + factor.toPlainString());
        }
    }
}
