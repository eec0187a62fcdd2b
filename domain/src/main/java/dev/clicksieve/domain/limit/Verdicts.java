package dev.clicksieve.domain.limit;

import dev.clicksieve.domain.click.Clicks;
import dev.clicksieve.domain.click.Stage;
import dev.clicksieve.domain.format.Lines;
import dev.clicksieve.domain.ledger.Reason;
import dev.clicksieve.domain.ledger.Rejection;
import dev.clicksieve.domain.time.Durations;
import java.io.Serializable;
import java.util.List;

/** What the {@link Referee} ruled on each claim of one part. */
public final class Verdicts implements Serializable {
    /** For a pipeline without limits. */
    public static final Verdicts NONE = new Verdicts(new byte[0], 0);

    static final byte PASSES = 0;

    private final byte[] codes;
    private final long digest;

    Verdicts(byte[] codes, long digest) {
        this.codes = codes;
        this.digest = digest;
    }

    static byte over(int limit) {
        return (byte) (limit + 1);
    }

    static byte banned(int limit) {
        return (byte) -(limit + 1);
    }

    static byte tooLate(int limit) {
        return (byte) (Limit.MOST + limit + 1);
    }

    /** The stage of the second reading that carries the verdicts out. */
    public Enforcing stage(List<Limit> limits, Clicks clicks) {
        return new Enforcing(limits, clicks);
    }

    /** Blocks the clicks that were ruled against, which it knows by their order. */
    public final class Enforcing implements Stage {
        private final List<Limit> limits;
        private final Clicks clicks;
        private final byte[] codeOfRow = new byte[Lines.CAPACITY];
        private int next;
        private long seen;

        private Enforcing(List<Limit> limits, Clicks clicks) {
            this.limits = limits;
            this.clicks = clicks;
        }

        @Override
        public void run() {
            for (int nth = 0; nth < clicks.size() && !limits.isEmpty(); nth++, next++) {
                codeOfRow[clicks.row(nth)] = next < codes.length ? codes[next] : PASSES;
                seen = Claims.digest(seen, clicks.offset(clicks.row(nth)));
            }
            for (int i = 0; i < limits.size(); i++) {
                Limit limit = limits.get(i);
                byte code = over(i);
                clicks.block(row -> Math.abs(codeOfRow[row]) == code, limit.name(), row -> charge(limit, row));
                byte late = tooLate(i);
                Rejection rejection = new Rejection(
                        Reason.TOO_LATE, "limit " + limit.name() + " has forgotten the window of this click");
                clicks.reject(row -> codeOfRow[row] == late ? rejection : null);
            }
        }

        /** Whether exactly the clicks that were ruled on have come by. */
        public boolean metTheSameClicks() {
            return next == codes.length && seen == digest;
        }

        private String charge(Limit limit, int row) {
            return codeOfRow[row] < 0
                    ? limit.banField() + " " + clicks.column(limit.banField()).string(row) + " is banned"
                    : "more than " + limit.max() + " in " + Durations.format(limit.per());
        }
    }
}
