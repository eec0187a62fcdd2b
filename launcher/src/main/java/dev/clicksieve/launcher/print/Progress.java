package dev.clicksieve.launcher.print;

import dev.clicksieve.application.heartbeat.Heartbeat;
import dev.clicksieve.application.heartbeat.Throughput;
import dev.clicksieve.application.port.Notices;
import dev.clicksieve.domain.ledger.Ledger;
import dev.clicksieve.domain.text.SafeText;
import dev.clicksieve.domain.time.Durations;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * Prints one line on a run's progress, with notices above it. A terminal has the line rewritten in place; a log gets a
 * new one now and then, if it has changed.
 */
public final class Progress implements Notices {
    private static final Duration LOG_EVERY = Duration.ofSeconds(10);
    private static final int BAR_CELLS = 20;

    /** The first batches are small, and say little of the speed. */
    private static final int BATCHES_FOR_AN_ESTIMATE = 10;

    private static final String CLEAR_LINE = "\r\u001B[K";
    private static final String NO_WRAP = "\u001B[?7l";
    private static final String WRAP = "\u001B[?7h";

    private final PrintWriter out;
    private final PrintWriter err;

    private boolean isShowing;
    private boolean hasEnded;
    private long loggedRead = -1;
    private Instant loggedAt = Instant.now();
    private long bytesDone;
    private Instant countedTo = Instant.MIN;

    public Progress(PrintWriter out, PrintWriter err) {
        this.out = out;
        this.err = err;
    }

    /** Whether standard error is a terminal. Java 17 cannot tell, so the start script says. */
    public static boolean isTerminal() {
        return Boolean.getBoolean("clicksieve.terminal");
    }

    @Override
    public synchronized void tell(String sentence) {
        clear();
        err.println(SafeText.printable(sentence));
    }

    /** Prints the clicks that a batch has counted. */
    public synchronized void clicks(List<String> lines) {
        clear();
        lines.forEach(line -> out.println(SafeText.printable(line)));
        out.flush();
    }

    public synchronized void show(Ledger ledger, Heartbeat heartbeat, boolean drains) {
        if (hasEnded) {
            return;
        }
        Throughput throughput = heartbeat.throughput();
        for (Throughput.BatchTiming batch : throughput.batches()) {
            bytesDone += batch.committed().isAfter(countedTo) ? batch.bytes() : 0;
        }
        countedTo = heartbeat.at();
        String line = (drains ? bar(throughput) : "") + summary(ledger) + " | "
                + SafeText.number(throughput.linesPerSecond()) + " lines/s";
        if (isTerminal()) {
            err.print(CLEAR_LINE + NO_WRAP + line + WRAP);
            err.flush();
            isShowing = true;
        } else if (ledger.read() != loggedRead && heartbeat.at().isAfter(loggedAt.plus(LOG_EVERY))) {
            err.println(line);
            loggedRead = ledger.read();
            loggedAt = heartbeat.at();
        }
    }

    /** Takes the line away for good, also if another thread goes on reporting. Notices are still printed. */
    public synchronized void end() {
        hasEnded = true;
        clear();
    }

    private void clear() {
        if (isShowing) {
            err.print(CLEAR_LINE);
            err.flush();
            isShowing = false;
        }
    }

    public static String summary(Ledger ledger) {
        return summary(ledger, ledger.waiting());
    }

    /** Sums up what one run has added to the ledger. The lines that wait may be those of earlier runs. */
    public static String summary(Ledger ledger, long waiting) {
        return SafeText.number(ledger.read()) + " read: " + SafeText.number(ledger.counted()) + " counted, "
                + SafeText.number(ledger.skipped()) + " skipped, " + SafeText.number(ledger.allBlocked()) + " blocked, "
                + SafeText.number(ledger.allRejected()) + " rejected"
                + (waiting == 0 ? "" : ", " + SafeText.number(waiting) + " waiting");
    }

    private String bar(Throughput throughput) {
        int percent = (int) (100 * bytesDone / Math.max(1, bytesDone + throughput.backlogBytes()));
        int filled = percent * BAR_CELLS / 100;
        return "[" + "#".repeat(filled) + "-".repeat(BAR_CELLS - filled) + "] " + percent + "% "
                + throughput
                        .timeLeft()
                        .filter(unused -> percent > 0 || throughput.batches().size() >= BATCHES_FOR_AN_ESTIMATE)
                        .map(left -> Durations.roughly(left) + " left ")
                        .orElse("")
                + "| ";
    }
}
