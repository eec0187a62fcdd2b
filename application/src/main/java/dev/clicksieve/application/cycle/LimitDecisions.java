package dev.clicksieve.application.cycle;

import dev.clicksieve.domain.limit.Decision;
import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.LimitedClick;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** The limits' decision about each click of one part, in log order and in one byte each. */
public final class LimitDecisions implements Serializable {
    private static final List<Decision.Kind> KINDS = List.of(Decision.Kind.values());
    private static final List<Decision> BY_CODE = IntStream.range(0, KINDS.size() * Limit.MOST)
            .mapToObj(code -> new Decision(KINDS.get(code % KINDS.size()), code / KINDS.size()))
            .toList();

    private final byte[] codes;

    /** The observers of each decision. It stays empty until a decision has one. */
    private long[] observers = new long[0];

    /** A digest of the clicks' offsets, which shows whether the second reading meets the same clicks. */
    private long digest;

    /** Asks for the decision about each of the clicks in turn. */
    LimitDecisions(List<LimitedClick> clicks, Function<LimitedClick, Decision> decide) {
        codes = new byte[clicks.size()];
        for (int i = 0; i < codes.length; i++) {
            LimitedClick click = clicks.get(i);
            Decision decision = decide.apply(click);
            codes[i] = (byte) (decision.limit() * KINDS.size() + KINDS.indexOf(decision.kind()));
            if (decision.observers() != 0) {
                observers = observers.length > 0 ? observers : new long[codes.length];
                observers[i] = decision.observers();
            }
            digest = digestOf(digest, click.offset());
        }
    }

    private Decision decisionAt(int index) {
        Decision decision = BY_CODE.get(codes[index] & 0xFF);
        return observers.length == 0 ? decision : new Decision(decision.kind(), decision.limit(), observers[index]);
    }

    private static long digestOf(long before, long offset) {
        return before * 31 + offset + 1;
    }

    /** Gives the decisions out in order. */
    final class Cursor implements LongFunction<Decision> {
        private int next;
        private long seen;

        @Override
        public Decision apply(long offset) {
            seen = digestOf(seen, offset);
            return next++ < codes.length ? decisionAt(next - 1) : Decision.PASSED;
        }

        void requireSameClicks() {
            if (next != codes.length || seen != digest) {
                throw new IllegalStateException("the lines of a batch changed between its two readings");
            }
        }
    }
}
