package dev.clicksieve.domain.sieve;

import dev.clicksieve.domain.limit.Limit;
import dev.clicksieve.domain.limit.Max;
import dev.clicksieve.domain.text.Case;
import java.math.BigDecimal;
import java.time.Duration;

/** Finds what is wrong with one limit. */
record LimitValidator(Checks checks) {
    void validate(String path, Limit limit) {
        checks.conditions(path + ".only", limit.only(), false);
        checks.require(!limit.by().isEmpty(), path + ".by", "needs at least one field");
        limit.by().forEach(field -> checks.field(path + ".by", field));
        limit.maxField().ifPresent(field -> checks.field(path + ".max", field));
        if (limit.max() instanceof Max.Fixed fixed) {
            BigDecimal max = fixed.value().stripTrailingZeros();
            checks.require(
                    max.signum() > 0 && (limit.isBudget() || max.scale() <= 0),
                    path + ".max",
                    limit.isBudget() ? "must be more than 0" : "must be a whole number from 1");
        }
        if (limit.slides()) {
            checks.require(limit.per().toMillis() > 0, path + ".within", "must be longer than zero");
        } else {
            checks.window(path + ".per", limit.per());
        }
        checks.zone(path + ".zone", limit.zone(), limit.slides() ? Duration.ZERO : limit.per());
        if (limit.isBudget()) {
            checks.field(path + ".sum", limit.sum());
            checks.require(
                    limit.warnAt().signum() >= 0 && limit.warnAt().compareTo(BigDecimal.ONE) <= 0,
                    path + ".warn-at",
                    "must be a share of max, such as 0.8");

            checks.require(!limit.bans(), path + ".ban", "cannot be given for a budget");
        }
        limit.distinctField().ifPresent(field -> {
            checks.field(path + ".distinct", field);
            checks.require(
                    Case.indexOf(limit.by(), field) < 0,
                    path + ".distinct",
                    "is in by too, so a key has only one value of it");
            checks.require(
                    !limit.isForEver(),
                    path + ".distinct",
                    "cannot be given with per: ever; use a long span, such as 1y");
        });
        checks.require(!limit.remember().isNegative(), path + ".remember", "cannot be negative");
        if (limit.isForEver()) {
            checks.require(limit.remember().isZero(), path + ".remember", "cannot be given with per: ever");
            checks.require(limit.isBudget() || !limit.bans(), path + ".ban", "cannot be given with per: ever");
        }
        if (limit.bans()) {
            checks.require(
                    limit.by().contains(limit.ban().field()),
                    path + ".ban.field",
                    "must be one of the limit's by fields");
            checks.require(limit.ban().span().toMillis() > 0, path + ".ban.for", "must be longer than zero");
        }
    }
}
