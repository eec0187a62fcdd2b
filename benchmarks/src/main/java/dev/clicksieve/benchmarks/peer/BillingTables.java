package dev.clicksieve.benchmarks.peer;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Map;
import java.util.stream.Collectors;

/** The list and the tables of the billing job, as a peer keeps them. */
record BillingTables(Map<String, Ad> ads, Networks countries, Networks dataCenters) {
    /** Money is whole cents. */
    record Ad(String campaign, long price, long budget) {}

    static BillingTables of(Environment environment) throws IOException {
        return new BillingTables(
                environment
                        .rowsOf("ads.csv")
                        .collect(Collectors.toMap(
                                row -> row[0], row -> new Ad(row[1].intern(), centsOf(row[2]), centsOf(row[3])))),
                new Networks(environment.rowsOf("countries.csv").toList()),
                new Networks(environment.linesOf("datacenter.txt").stream()
                        .map(range -> new String[] {range, "datacenter"})
                        .toList()));
    }

    static long centsOf(String amount) {
        return new BigDecimal(amount).movePointRight(2).longValueExact();
    }
}
