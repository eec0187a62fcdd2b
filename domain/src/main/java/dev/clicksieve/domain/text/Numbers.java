package dev.clicksieve.domain.text;

import java.math.BigDecimal;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads the numbers in fields. */
public final class Numbers {
    /** The length and the exponent are bounded, so that no sum can grow to millions of digits. */
    private static final Pattern NUMBER =
            Pattern.compile("(?=.{1,64}$)[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?0*\\d{1,2})?");

    private Numbers() {}

    /** Reads a number such as {@code 1234.50} or {@code -2e3}. */
    public static Optional<BigDecimal> parse(String text) {
        return NUMBER.matcher(text).matches() ? Optional.of(new BigDecimal(text)) : Optional.empty();
    }
}
