package dev.clicksieve.domain.limit;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Rules on a batch's claims one at a time, in log order, so that the outcome does not depend on how the log was cut. A
 * banned click is stopped before any limit, and so uses up no allowance; any other meets the limits in their order.
 */
public final class Referee {
    private final List<Claims> parts;
    private final List<Allowances> allowances;

    public Referee(List<Limit> limits, List<Claims> partsInLogOrder) {
        parts = partsInLogOrder;
        allowances = IntStream.range(0, limits.size())
                .mapToObj(limit -> new Allowances(
                        limits.get(limit),
                        parts.stream().map(part -> part.limits[limit]).toList()))
                .toList();
    }

    /** One for each limit: to be filled in before {@link #rule}, and stored after it. */
    public List<Allowances> allowances() {
        return allowances;
    }

    /** The verdicts for each part. Called once. */
    public List<Verdicts> rule() {
        List<Verdicts> verdicts = new ArrayList<>();
        for (int part = 0; part < parts.size(); part++) {
            Allowances.Part[] limits = new Allowances.Part[allowances.size()];
            for (int limit = 0; limit < limits.length; limit++) {
                limits[limit] = allowances.get(limit).part(part);
            }
            Claims claims = parts.get(part);
            byte[] codes = new byte[claims.size];
            for (int claim = 0; claim < codes.length; claim++) {
                codes[claim] = rule(limits, claim, claims.times[claim]);
            }
            verdicts.add(new Verdicts(codes, claims.digest));
        }
        return verdicts;
    }

    private static byte rule(Allowances.Part[] limits, int claim, long time) {
        for (int limit = 0; limit < limits.length; limit++) {
            if (limits[limit].isBanned(claim, time)) {
                return Verdicts.banned(limit);
            }
        }
        // A click is too late only for a limit that it would reach, and then uses no allowance of an earlier one.
        for (int limit = 0; limit < limits.length && (limit == 0 || limits[limit - 1].hasAllowance(claim)); limit++) {
            if (limits[limit].rejectsAsTooLate(claim)) {
                return Verdicts.tooLate(limit);
            }
        }
        for (int limit = 0; limit < limits.length; limit++) {
            if (!limits[limit].admits(claim, time)) {
                return Verdicts.over(limit);
            }
        }
        return Verdicts.PASSES;
    }
}
