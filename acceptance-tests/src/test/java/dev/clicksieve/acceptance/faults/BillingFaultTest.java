package dev.clicksieve.acceptance.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clicksieve.launcher.fixture.AdNetwork;
import dev.clicksieve.launcher.fixture.Billing;
import dev.clicksieve.launcher.fixture.Project;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Three trackers write faster than the run may read. So no log is ever idle, and the merged order is known. */
class BillingFaultTest extends FaultRun {
    private static final int LOGS = 3;
    private static final int HEAD_START = 20_000;

    @Test
    void withAnAdNetworksJobAndItsEventsOnSeveralLogsUnderTheSameBudgets() {
        scenario = new AdNetwork();
        maxRate = 400;
        Project logs = new Project(folder);
        List<List<String>> written =
                Stream.<List<String>>generate(ArrayList::new).limit(LOGS).toList();
        Consumer<List<String>> send = lines -> IntStream.range(0, LOGS).forEach(log -> {
            List<String> own = lines.stream()
                    .filter(line -> Math.floorMod(line.hashCode(), LOGS) == log)
                    .toList();
            written.get(log).addAll(own);
            logs.append(
                    "web" + log + ".log", own.stream().map(line -> line + "\n").collect(Collectors.joining()));
        });
        IntStream.range(0, LOGS).forEach(log -> logs.write("web" + log + ".log", ""));
        sent.addAll(scenario.lines(SEED, HEAD_START));
        send.accept(sent);

        endure("source: {files: 'web*.log'}", send::accept);

        scenario.requireResultsOf(Billing.merged(written), faults.project);
        assertThat(faults.project
                        .call(
                                "recount",
                                "--count",
                                "report",
                                "--from",
                                "2024-03-31",
                                "--to",
                                "2024-04-01",
                                "--dry-run",
                                "--accept",
                                "ad")
                        .out())
                .contains("0 rows change.");
    }

    @Override
    Duration pauseBetweenLines() {
        return Duration.ofMillis(100);
    }
}
