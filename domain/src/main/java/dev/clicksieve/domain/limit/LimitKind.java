package dev.clicksieve.domain.limit;

import dev.clicksieve.domain.Api;
import dev.clicksieve.domain.time.Durations;
import dev.clicksieve.domain.time.Windows;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Duration;

/** What a limit measures against its maximum, and over which times. Each kind has its own {@link Usage}. */
@Api
public sealed interface LimitKind extends Serializable {
    /** The length of the windows, or of the spans that slide. */
    Duration per();

    /** The usage of a key that has had no click. */
    Usage noUsage();

    /** The words that follow the maximum in the reason for a block, such as {@code in 1d}. */
    String inWords();

    private static String inEachWindow(Duration per) {
        return per.equals(Windows.EVER) ? "in total" : "in " + Durations.format(per);
    }

    /** The clicks in each window. Those of a limit that is for ever are a spend, as a recount changes them in that way. */
    record Windowed(Duration per) implements LimitKind {
        @Override
        public Usage noUsage() {
            return per.equals(Windows.EVER) ? Usage.Spend.NONE : Usage.Clicks.NONE;
        }

        @Override
        public String inWords() {
            return inEachWindow(per);
        }
    }

    /** The clicks in every span of one length, wherever it starts. */
    record Sliding(Duration per) implements LimitKind {
        @Override
        public Usage noUsage() {
            return Usage.Times.NONE;
        }

        @Override
        public String inWords() {
            return "within " + Durations.format(per);
        }
    }

    /** The distinct values of a field in each window. */
    record Distinct(String field, Duration per) implements LimitKind {
        @Override
        public Usage noUsage() {
            return Usage.Clicks.NONE;
        }

        @Override
        public String inWords() {
            return "values of " + field + " " + inEachWindow(per);
        }
    }

    /**
     * The sum of a field over the clicks in each window.
     *
     * @param warnAt the share of the maximum from which a key's spend gives an event, or zero for none
     */
    record Budget(String sum, Duration per, BigDecimal warnAt) implements LimitKind {
        @Override
        public Usage noUsage() {
            return Usage.Spend.NONE;
        }

        @Override
        public String inWords() {
            return "of " + sum + " " + inEachWindow(per);
        }
    }
}
