package dev.clicksieve.engine.page;

import dev.clicksieve.domain.blacklist.Blacklist;
import dev.clicksieve.domain.keyed.KeyedRule;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.sieve.Pipeline;
import java.util.List;
import java.util.stream.Stream;

/**
 * What has become of a row, as a number. A row that a rule has blocked has one more than that rule's number among the
 * lists, the joins and the limits. One that has stopped without a rule has a negative number.
 */
@SuppressWarnings("EnumOrdinal") // A number lives no longer than its batch.
public final class Fates {
    public static final int PASSED = 0;

    /** Of a row that a join holds. It is judged once that has released it. */
    public static final int WAITING = -1;

    /** Of a header, or a row of empty values. */
    public static final int NO_RECORD = -2;

    private static final int REASONS = Reason.values().length;

    private Fates() {}

    public static int blockedBy(int rule) {
        return 1 + rule;
    }

    public static int rejectedFor(Reason reason) {
        return NO_RECORD - 1 - reason.ordinal();
    }

    /** Takes the index of one of the pipeline's own conditions */
    public static int skippedBy(int condition) {
        return NO_RECORD - 1 - REASONS - condition;
    }

    public static boolean isRejected(int fate) {
        return fate < NO_RECORD && fate > skippedBy(0);
    }

    /** The name of the rule of each number from {@link #PASSED} on, which has none. */
    public static List<String> rulesOf(Pipeline pipeline) {
        return Stream.of(
                        Stream.of(""),
                        pipeline.blacklists().stream().map(Blacklist::name),
                        pipeline.keyedRules().stream().map(KeyedRule::name))
                .flatMap(names -> names)
                .toList();
    }
}
