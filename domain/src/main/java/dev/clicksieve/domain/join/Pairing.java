package dev.clicksieve.domain.join;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.Function;

/**
 * What one join has found for one line.
 *
 * @param delayMillis from the partner's time to the line's
 * @param fields those of the partner, as {@link PartnerFields} packs them
 */
public record Pairing(Kind kind, long delayMillis, String fields) implements Serializable {
    public static final Pairing NOT_SOUGHT = new Pairing(Kind.NOT_SOUGHT, 0, "");
    public static final Pairing UNMATCHED = new Pairing(Kind.UNMATCHED, 0, "");
    public static final Pairing UNCHECKED = new Pairing(Kind.UNCHECKED, 0, "");
    public static final Pairing TOO_LATE = new Pairing(Kind.TOO_LATE, 0, "");

    /** The names are part of the stored format. */
    public enum Kind {
        /** The line fails the join's {@code only}. */
        NOT_SOUGHT,
        MATCHED,
        UNMATCHED,

        /** It has no partner, but may have had one before the join began. So it is never blocked. */
        UNCHECKED,

        /** The join has forgotten a window that may have held its partner. */
        TOO_LATE
    }

    public static Pairing of(long lineMillis, Partner partner) {
        return new Pairing(Kind.MATCHED, lineMillis - partner.millis(), partner.fields());
    }

    /** Prepares to read one of the partner's fields, or {@link Join#DELAY}. Without a partner there is no value. */
    public static Function<Pairing, Optional<String>> readerOf(String partnerField) {
        String tag = PartnerFields.tagOf(partnerField);
        return partnerField.equals(Join.DELAY) ? Pairing::delay : pairing -> PartnerFields.find(tag, pairing.fields);
    }

    /** This pairing, in a join that lacks the partners from before some time. */
    public Pairing given(Join join, long lineMillis, long seenFrom) {
        return kind == Kind.UNMATCHED && join.earliestFor(lineMillis) < seenFrom ? UNCHECKED : this;
    }

    private Optional<String> delay() {
        return kind == Kind.MATCHED
                ? Optional.of(
                        BigDecimal.valueOf(delayMillis, 3).stripTrailingZeros().toPlainString())
                : Optional.empty();
    }
}
